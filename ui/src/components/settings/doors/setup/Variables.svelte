<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import KeyField from '../../KeyField.svelte';
  import ExactField from '../ExactField.svelte';
  import type { Variable } from '../services';

  let { variables = $bindable() }: { variables: Variable[] } = $props();
</script>

{#each variables as variable, index (variable)}
  <fieldset aria-label="Variable {index + 1}">
    <ExactField label="Name" placeholder="API_KEY" bind:value={variable.name} />
    <KeyField label="Value" hint="" bind:value={variable.value} />
    <button
      class="button quiet icon"
      type="button"
      aria-label="Remove variable {index + 1}"
      onclick={() => variables.splice(index, 1)}
    >
      <X size={18} />
    </button>
  </fieldset>
{/each}
<p>
  <button
    class="button small"
    type="button"
    onclick={() => variables.push({ name: '', value: '' })}
  >
    <Plus size={16} /> Add a variable
  </button>
</p>

<style>
  fieldset {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: end;
    gap: 0.4rem;
  }

  fieldset > :global(:first-child) {
    grid-column: 1 / -1;
  }
</style>
