<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Task } from '../../state/task.svelte';
  import FailureNote from '../shared/FailureNote.svelte';

  interface Props {
    heading: string;
    when: string;
    text: string;
    /** Where it came from. */
    note?: string;
    /** The answer that is on its way. */
    task: Task;
    /** The buttons. */
    children: Snippet;
  }

  const { heading, when, text, note, task, children }: Props = $props();
  const id = $props.id();

  /** In characters. More than this is read, and not glanced at. */
  const LONG = 200;
</script>

<li class="card stack">
  <div>
    <p class="row hint"><strong>{heading}</strong> {when}</p>
    <p {id} class={['text', { long: text.length > LONG }]} dir="auto">{text}</p>
    {#if note}<p class="hint">{note}</p>{/if}
  </div>
  {#if task.failure}<FailureNote failure={task.failure} />{/if}
  <fieldset class="row" aria-labelledby={id} disabled={task.running}>
    {@render children()}
  </fieldset>
</li>

<style>
  li {
    gap: 0.75rem;
  }

  .hint {
    justify-content: space-between;
    row-gap: 0;
  }

  strong {
    color: var(--accent);
    font-weight: 800;
  }

  .text {
    margin-top: 0.25rem;
    font-size: var(--text-talk);
    white-space: pre-wrap;
  }

  .long {
    font-size: 0.9375rem;
  }
</style>
