<script lang="ts">
  import { TOOL_CLASSES } from '../../../names';
  import type { McpTool, ToolClass } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import { Task } from '../../../state/task.svelte';
  import FailureNote from '../../shared/FailureNote.svelte';

  const { app, id, tool }: { app: App; id: string; tool: McpTool } = $props();
  const { name, description } = $derived(tool);

  /** In characters. Some servers describe a tool over pages. */
  const GLANCE = 140;

  const field = $props.id();
  const task = new Task();
  let whole = $state(false);
  // A choice shows at once, and goes back to what is saved if it is refused.
  let shown = $derived(tool.class);

  async function choose(chosen: ToolClass): Promise<void> {
    shown = chosen;
    await task.run(() => app.doors.write({ action: 'class', id, tool: name, class: chosen }));
    if (task.failure) shown = tool.class;
  }
</script>

<li class="field" data-testid="tool">
  <div class="row">
    <label for={field}><code>{name}</code></label>
    <select
      id={field}
      class="input"
      bind:value={() => shown, (chosen: ToolClass) => void choose(chosen)}
    >
      {#each TOOL_CLASSES as choice (choice.value)}
        <option value={choice.value}>{choice.name}</option>
      {/each}
    </select>
  </div>
  {#if description.length > GLANCE}
    <p class="hint" dir="auto">
      {whole ? description : `${description.slice(0, GLANCE).trimEnd()}…`}
      <button aria-expanded={whole} onclick={() => (whole = !whole)}>
        {whole ? 'Less' : 'More'}
      </button>
    </p>
  {:else if description}
    <p class="hint" dir="auto">{description}</p>
  {/if}
  {#if task.failure}<FailureNote failure={task.failure} />{/if}
</li>

<style>
  li {
    margin-top: 0.4rem;
    padding: 0.5rem 0.6rem 0.6rem 0.75rem;
    border-radius: var(--radius);
    background: var(--bg-sunken);
  }

  label {
    flex: auto;
  }

  code,
  button {
    font-weight: 700;
  }

  button {
    color: var(--accent);
  }

  select {
    width: auto;
  }
</style>
