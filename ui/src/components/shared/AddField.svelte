<!-- @component One line that adds something. Words that were refused stay in it. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { Task } from '../../state/task.svelte';
  import FailureNote from './FailureNote.svelte';

  interface Props {
    label: string;
    onadd: (text: string) => Promise<unknown>;
  }

  const { label, onadd }: Props = $props();

  const adding = new Task();
  let text = $state('');

  /** Empties the field at once, so that a list can be typed without waiting. */
  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const words = text.trim();
    if (!words) return;
    text = '';
    await adding.run(() => onadd(words));
    if (adding.failure) text ||= words;
  }
</script>

<form {onsubmit}>
  <input
    class="input"
    aria-label={label}
    placeholder={label}
    enterkeyhint="done"
    dir="auto"
    bind:value={text}
  />
  <button
    class={['button icon', text.trim() ? 'primary' : 'quiet']}
    aria-label="Add"
    disabled={!text.trim()}
  >
    <Plus size={20} />
  </button>
</form>
{#if adding.failure}
  <FailureNote failure={adding.failure} dismiss={() => adding.cancel()} />
{/if}

<style>
  form {
    display: flex;
    gap: 0.4rem;
  }
</style>
