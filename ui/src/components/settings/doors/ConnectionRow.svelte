<script lang="ts">
  import { details } from '../../../format';
  import type { Connection, People } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import { Task } from '../../../state/task.svelte';
  import Confirm from '../../shared/Confirm.svelte';
  import FailureNote from '../../shared/FailureNote.svelte';
  import Tools from '../work/Tools.svelte';
  import HealthNote from './HealthNote.svelte';
  import { accountOf, SERVICES, titleOf } from './services';
  import { isMe } from './who';

  interface Props {
    app: App;
    people: People;
    connection: Connection;
    onreplace: () => void;
  }

  const { app, people, connection, onreplace }: Props = $props();
  const { id, service, person, health, tools } = $derived(connection);
  const hasKeys = $derived(
    SERVICES[service.kind].secrets.length > 0 || service.kind === 'mcpProgram',
  );
  const whose = $derived(person !== null && (isMe(people, person) ? 'Yours' : `${person}’s`));

  const task = new Task();
  let verdict = $state('');

  async function test(): Promise<void> {
    if (task.running) return;
    verdict = 'Testing…';
    await task.run(
      () => app.api.testDoor(id),
      (sentence) => (verdict = sentence),
    );
    if (task.failure) verdict = '';
  }

  function disconnect(): void {
    verdict = '';
    void task.run(() => app.doors.write({ action: 'disconnect', id }));
  }
</script>

<li class="field">
  <p>
    <strong dir="auto">{titleOf(service)}</strong>
    <span class="hint" dir="auto">{details(accountOf(service), whose)}</span>
  </p>
  <HealthNote {health} inDesktopApp={app.api.transport.desktop !== undefined} />
  <div class="row">
    <button class="button small" aria-disabled={task.running} onclick={test}>Test</button>
    {#if hasKeys}
      <button class="button small" onclick={onreplace}>Replace its keys</button>
    {/if}
    <Confirm
      label="Disconnect"
      question="Skippy will stop using it, and forget its keys."
      onconfirm={disconnect}
    />
  </div>
  <p class="hint" role="status">{verdict}</p>
  {#if task.failure}<FailureNote failure={task.failure} dismiss={() => task.cancel()} />{/if}
  {#if tools.length > 0}<Tools {app} {connection} />{/if}
</li>

<style>
  li:not(:first-child) {
    padding-top: 1rem;
    border-top: 1px solid var(--line);
  }

  .row {
    margin-top: 0.3rem;
  }
</style>
