<script lang="ts">
  import { CIRCLES } from '../../../names';
  import type { Circle, Folder } from '../../../protocol';

  const { folder, onchange }: { folder: Folder; onchange: (folder: Folder) => unknown } = $props();
</script>

<label>
  <span class="hint">Open to</span>
  <select
    class="input"
    aria-label="{folder.path} is open to"
    bind:value={() => folder.openTo, (openTo: Circle) => void onchange({ ...folder, openTo })}
  >
    {#each CIRCLES as { value, name } (value)}<option {value}>{name}</option>{/each}
  </select>
</label>

<style>
  label {
    display: grid;
    grid-template-columns: max-content minmax(0, 16rem);
    align-items: center;
    gap: 0.6rem;
  }
</style>
