<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { Refusal } from '../../../failure';
  import type { Folder, Workplace } from '../../../protocol';
  import type { Preferences } from '../../../state/preferences.svelte';
  import AddField from '../../shared/AddField.svelte';
  import CircleField from './CircleField.svelte';

  const { preferences, workplace }: { preferences: Preferences; workplace: Workplace } = $props();
  const { folders } = $derived(workplace);

  function save(folders: Folder[]): Promise<boolean> {
    return preferences.change({ workplace: { ...workplace, folders } });
  }

  /** A refusal is shown beside the path, and not at the foot of the page. */
  async function add(path: string): Promise<void> {
    if (folders.some((it) => it.path === path)) return;
    await save([...folders, { path, openTo: 'owner' }]);
    const { failure } = preferences;
    preferences.failure = null;
    if (failure) throw new Refusal(failure.code, failure.message);
  }
</script>

<p class="hint">
  Skippy can search and read these folders on his computer, but not hidden files or keys. Give a
  whole path, such as <code>~/Documents/House</code>.
</p>
{#if folders.length > 0}
  <ul class="stack">
    {#each folders as folder, index (index)}
      <li class="field">
        <div>
          <strong>{folder.path}</strong>
          <button
            class="button quiet icon"
            aria-label="Remove {folder.path}"
            onclick={() => save(folders.toSpliced(index, 1))}
          >
            <X size={18} />
          </button>
        </div>
        <CircleField {folder} onchange={(changed: Folder) => save(folders.with(index, changed))} />
      </li>
    {/each}
  </ul>
{/if}
<AddField label="Add a folder" onadd={add} />

<style>
  li {
    gap: 0;
    padding-bottom: 1rem;
    border-bottom: 1px solid var(--line);
  }

  ul {
    gap: 0.4rem;
  }

  div {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
</style>
