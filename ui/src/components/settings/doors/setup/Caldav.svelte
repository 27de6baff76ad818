<script lang="ts">
  import type { People } from '../../../../protocol';
  import KeyField from '../../KeyField.svelte';
  import ExactField from '../ExactField.svelte';
  import PersonField from '../PersonField.svelte';
  import type { Secrets, ServiceOf } from '../services';
  import Step from './Step.svelte';

  interface Props {
    people: People;
    service: ServiceOf<'caldav'>;
    person: string | null;
    secrets: Secrets;
  }

  let {
    people,
    service = $bindable(),
    person = $bindable(),
    secrets = $bindable(),
  }: Props = $props();

  const HOSTS = [
    {
      name: 'iCloud',
      url: 'https://caldav.icloud.com',
      help: 'Use your Apple Account’s address, and an app-specific password from account.apple.com, under Sign-In and Security.',
    },
    {
      name: 'Fastmail',
      url: 'https://caldav.fastmail.com',
      help: 'Use your Fastmail address, and an app password from its Settings, under Privacy & Security.',
    },
    {
      name: 'Nextcloud',
      url: '',
      help: 'Use your user name, and an app password. Nextcloud makes one in your settings, under Security.',
    },
  ] as const;

  /** Any address that is not a known one is taken for the household's own server. */
  const host = $derived(HOSTS.find(({ url }) => url === service.url) ?? HOSTS[2]);
</script>

<Step>
  <p>Choose where the calendar is kept, or type your own server’s address.</p>
  <div class="row">
    {#each HOSTS as { name, url } (name)}
      <button
        class="button small"
        type="button"
        aria-pressed={name === host.name}
        onclick={() => {
          if (name !== host.name) service.url = url;
        }}
      >
        {name}
      </button>
    {/each}
  </div>
  <ExactField
    label="Server address"
    inputmode="url"
    placeholder="https://cloud.example.com/remote.php/dav"
    bind:value={service.url}
  />
</Step>
<Step>
  <p>{host.help}</p>
  <ExactField label="Login" bind:value={service.login} />
  <KeyField label="App password" hint="Not the usual password" bind:value={secrets.password} />
</Step>
<Step>
  <ExactField
    label="Calendar’s name"
    optional
    placeholder="If the account has several"
    bind:value={service.calendar}
  />
  <PersonField label="Whose calendar" nobody="The family’s" {people} bind:person />
</Step>
