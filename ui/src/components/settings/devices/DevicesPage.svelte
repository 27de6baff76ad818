<script lang="ts">
  import type { HubStatus, People, SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import PairAgain from '../../pairing/PairAgain.svelte';
  import Group from '../../shared/Group.svelte';
  import Loaded from '../../shared/Loaded.svelte';
  import Computer from './Computer.svelte';
  import HubSettings from './HubSettings.svelte';
  import Invite from './Invite.svelte';
  import Tokens from './Tokens.svelte';

  const { app, view, people }: { app: App; view: SettingsView; people: People } = $props();
</script>

{#if people.me.shared}
  <p class="hint">This device is shared. Pair and revoke devices from one of your own.</p>
{:else}
  <Loaded remote={app.hub} waiting="Looking for the Hub…">
    {#snippet children(status: HubStatus)}
      <Group title="The Hub"><HubSettings {app} {view} {status} /></Group>
      <Group title="Pair a device">
        {#if status.away !== null || status.addresses.some((url) => url.startsWith('https:'))}
          <Invite {app} {people} />
        {:else}
          <p class="hint">Turn the Hub on first.</p>
        {/if}
      </Group>
    {/snippet}
  </Loaded>
  <Group title="Paired devices"><Tokens {app} {people} /></Group>
{/if}

{#if view.canChange || app.api.transport.desktop}
  <Group title="Staying on"><Computer {app} {view} /></Group>
{/if}
<PairAgain {app} />
