<!-- @component The steps to one connection. Its secrets last only as long as it is on show. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { People } from '../../../../protocol';
  import type { App } from '../../../../state/app.svelte';
  import { Task } from '../../../../state/task.svelte';
  import FailureNote from '../../../shared/FailureNote.svelte';
  import Group from '../../../shared/Group.svelte';
  import {
    isMcp,
    NO_SECRETS,
    SERVICES,
    tidied,
    titleOf,
    type Start,
    type Variable,
  } from '../services';
  import { OWNER } from '../who';
  import Caldav from './Caldav.svelte';
  import GoogleCalendar from './GoogleCalendar.svelte';
  import Mail from './Mail.svelte';
  import Mcp from './Mcp.svelte';
  import Slack from './Slack.svelte';
  import Subscription from './Subscription.svelte';
  import WebSearch from './WebSearch.svelte';
  import WhatsappAgent from './WhatsappAgent.svelte';
  import WhatsappLinked from './WhatsappLinked.svelte';

  interface Props {
    app: App;
    people: People;
    start: Start;
    onclose: () => void;
  }

  const { app, people, start, onclose }: Props = $props();
  const { id, ...given } = untrack(() => start);
  const offer = SERVICES[given.service.kind];

  const task = new Task();
  let service = $state({ ...given.service });
  // An owner with no name yet must not pass for nobody.
  let person = $state(given.person === '' ? OWNER : given.person);
  let secrets = $state({ ...NO_SECRETS });
  let variables = $state<Variable[]>([]);

  const typed = $derived(offer.secrets.map((name) => [name, secrets[name].trim()] as const));
  const ready = $derived(
    service.kind === 'whatsappLinked'
      ? service.riskAccepted
      : offer.optional || typed.every(([, secret]) => secret),
  );

  function connect(event: SubmitEvent): void {
    event.preventDefault();
    if (task.running) return;
    const named = variables.map(({ name, value }) => [name.trim(), value.trim()] as const);
    const write = {
      action: 'connect',
      id,
      service: tidied(service),
      person: person ?? undefined,
      secrets: Object.fromEntries([...typed.filter(([, secret]) => secret), ...named]),
    } as const;
    void task.run(() => app.doors.write(write), onclose);
  }

  // A slow answer must not close the steps that were opened after these.
  $effect(() => () => task.cancel());
</script>

<Group title={id ? `New keys for ${titleOf(given.service)}` : offer.name} wanted>
  <form class="stack" onsubmit={connect}>
    <ol>
      {#if service.kind === 'slack'}
        <Slack bind:secrets />
      {:else if service.kind === 'whatsappAgent'}
        <WhatsappAgent {people} bind:person bind:secrets />
      {:else if service.kind === 'whatsappLinked'}
        <WhatsappLinked bind:accepted={service.riskAccepted} />
      {:else if service.kind === 'mail'}
        <Mail {people} bind:service bind:person bind:secrets />
      {:else if service.kind === 'caldav'}
        <Caldav {people} bind:service bind:person bind:secrets />
      {:else if service.kind === 'googleCalendar'}
        <GoogleCalendar {people} bind:service bind:person bind:secrets />
      {:else if service.kind === 'braveSearch' || service.kind === 'searxng'}
        <WebSearch bind:service bind:secrets />
      {:else if isMcp(service)}
        <Mcp
          {people}
          keysOnly={id !== undefined}
          bind:service
          bind:person
          bind:secrets
          bind:variables
        />
      {:else}
        <Subscription {people} bind:name={service.name} bind:person bind:secrets />
      {/if}
    </ol>
    {#if task.failure}<FailureNote failure={task.failure} />{/if}
    <div class="row">
      <button class="button primary" disabled={!ready} aria-disabled={task.running}>
        {task.running ? 'Connecting…' : 'Connect'}
      </button>
      <button class="button quiet" type="button" onclick={onclose}>Cancel</button>
    </div>
  </form>
</Group>

<style>
  ol {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1.25rem;
    counter-reset: step;
  }
</style>
