<!-- @component What Skippy may look into, and who does what he hands off. It is the owner's. -->
<script lang="ts">
  import type { Doors, People, SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import Group from '../../shared/Group.svelte';
  import Loaded from '../../shared/Loaded.svelte';
  import Connections from '../doors/Connections.svelte';
  import Folders from './Folders.svelte';
  import WorkerSettings from './WorkerSettings.svelte';

  const { app, view, people }: { app: App; view: SettingsView; people: People } = $props();
  const { preferences } = $derived(app);
  const { workplace } = $derived(view.settings);
</script>

<Group title="Folders"><Folders {preferences} {workplace} /></Group>
<Group title="Hand-offs"><WorkerSettings {preferences} {workplace} /></Group>
<Loaded remote={app.doors.saved} waiting="Reading the connections…">
  {#snippet children({ connections }: Doors)}
    <Connections {app} {people} {connections} title="Web search" purpose="search">
      Skippy can read a page that you name. To let him search too, choose one of these.
    </Connections>
    <Connections {app} {people} {connections} title="MCP servers" purpose="mcp">
      None yet. A server gives Skippy more tools, such as the lights in Home Assistant. Each tool
      needs a tap until you say otherwise.
    </Connections>
  {/snippet}
</Loaded>
