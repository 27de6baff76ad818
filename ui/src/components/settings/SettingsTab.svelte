<script lang="ts">
  import type { Section } from '../../failure';
  import type { People, SettingsView } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import Choices from '../shared/Choices.svelte';
  import Downloads from '../shared/Downloads.svelte';
  import FailureNote from '../shared/FailureNote.svelte';
  import Page from '../shared/Page.svelte';
  import DevicesPage from './devices/DevicesPage.svelte';
  import DoorsPage from './doors/DoorsPage.svelte';
  import FollowPage from './follow/FollowPage.svelte';
  import MemoryPage from './memory/MemoryPage.svelte';
  import PeoplePage from './people/PeoplePage.svelte';
  import ThinkingPage from './thinking/ThinkingPage.svelte';
  import VoicePage from './voice/VoicePage.svelte';
  import WorkPage from './work/WorkPage.svelte';

  const { app, view, people }: { app: App; view: SettingsView; people: People } = $props();
  const { preferences } = $derived(app);

  const PAGES = [
    { value: 'voice', name: 'Voice' },
    { value: 'thinking', name: 'Thinking' },
    { value: 'people', name: 'People' },
    { value: 'devices', name: 'Devices' },
    { value: 'doors', name: 'Doors' },
    { value: 'work', name: 'Work' },
    { value: 'memory', name: 'Memory' },
    { value: 'follow', name: 'Follow-through' },
  ] as const;
  type Name = (typeof PAGES)[number]['value'];

  const PAGE_OF: Record<Section, Name> = {
    devices: 'voice',
    model: 'thinking',
    spending: 'thinking',
    memory: 'memory',
    words: 'memory',
  };

  const pages = $derived(PAGES.filter(({ value }) => value !== 'work' || view.canChange));
  let chosen = $state<Name>('voice');
  const page = $derived(app.section ? PAGE_OF[app.section] : chosen);

  function turnTo(name: Name): void {
    chosen = name;
    app.section = null;
  }
</script>

<Page title="Settings" note="Changes are saved as you make them.">
  <Choices label="Part of Settings" choices={pages} bind:chosen={() => page, turnTo} />
  {#if page === 'people'}
    <PeoplePage {app} {people} />
  {:else if page === 'devices'}
    <DevicesPage {app} {view} {people} />
  {:else if page === 'doors'}
    <DoorsPage {app} {view} {people} />
  {:else if page === 'work'}
    <WorkPage {app} {view} {people} />
  {:else if page === 'memory'}
    <MemoryPage {app} {view} />
  {:else}
    {#if !view.canChange}
      <p class="hint">These are for the whole household. Ask its owner to change them.</p>
    {/if}
    {#if page === 'voice'}
      <VoicePage {app} {view} />
    {:else if page === 'thinking'}
      <ThinkingPage {app} {view} />
    {:else}
      <FollowPage {app} {view} />
    {/if}
  {/if}
</Page>

<div class="notes column">
  {#if preferences.failure}
    <FailureNote failure={preferences.failure} dismiss={() => (preferences.failure = null)} />
  {/if}
  <Downloads downloads={[...app.downloads.values()]} />
</div>

<style>
  .notes {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
  }

  .notes:has(> :global(*)) {
    padding-block: 0.5rem;
  }
</style>
