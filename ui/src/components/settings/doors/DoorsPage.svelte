<script lang="ts">
  import type { Doors, People, SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import Group from '../../shared/Group.svelte';
  import Loaded from '../../shared/Loaded.svelte';
  import Switch from '../../shared/Switch.svelte';
  import Connections from './Connections.svelte';
  import Contacts from './Contacts.svelte';
  import GroupRow from './GroupRow.svelte';
  import Preferred from './Preferred.svelte';
  import StrangerRow from './StrangerRow.svelte';

  const { app, view, people }: { app: App; view: SettingsView; people: People } = $props();
</script>

{#if people.me.shared}
  <p class="hint">This device is shared. Set up Slack, WhatsApp and mail from one of your own.</p>
{:else}
  <Loaded remote={app.doors.saved} waiting="Trying the doors…">
    {#snippet children({ connections, contacts, strangers, groups }: Doors)}
      {#if people.me.owner}
        <Connections {app} {people} {connections} title="Connections" purpose="door">
          None yet. Skippy can answer where your family already writes, and keep the calendar that
          you already use. Add one below.
        </Connections>
        <Group title="Who is who"><Contacts {app} {people} {contacts} /></Group>
        {#if strangers.length > 0}
          <Group title="Strangers who wrote">
            <p class="hint">
              Skippy did not answer them, and kept none of their words. Anybody can give any name,
              so go by the address.
            </p>
            <ul class="stack">
              {#each strangers as stranger (`${stranger.door}:${stranger.address}`)}
                <StrangerRow {app} {people} {stranger} />
              {/each}
            </ul>
          </Group>
        {/if}
        {#if groups.length > 0}
          <Group title="Groups and channels">
            <p class="hint">Nobody’s own lists or memory are ever reached from a group.</p>
            <ul class="stack">
              {#each groups as group (`${group.door}:${group.id}`)}<GroupRow {app} {group} />{/each}
            </ul>
          </Group>
        {/if}
      {/if}
      <Group title="Reaching you"><Preferred {app} {people} {contacts} /></Group>
    {/snippet}
  </Loaded>
  {#if view.canChange}
    <Group title="Replies">
      <Switch
        label="Link to what changed"
        note="A reply in Slack, WhatsApp or mail links to each thing that it changed. Links open on a device that is paired with the Hub."
        bind:on={() => view.settings.links, (links) => void app.preferences.change({ links })}
      />
    </Group>
  {/if}
{/if}
