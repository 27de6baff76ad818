<!-- @component One line that adds something. Words that were refused stay in it. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { toFailure } from '../../failure';
  import type { Failure } from '../../protocol';
  import FailureNote from './FailureNote.svelte';

  interface Props {
    label: string;
    onadd: (text: string) => Promise<unknown>;
  }

  const { label, onadd }: Props = $props();

  let failure = $state.raw<Failure | null>(null);
  let text = $state('');

  /** Empties the field at once, so that a list can be typed without waiting. */
  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const words = text.trim();
    if (!words) return;
    text = '';
    failure = null;
    try {
      await onadd(words);
    } catch (thrown) {
      failure = toFailure(thrown);
      text ||= words;
    }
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
{#if failure}
  <FailureNote {failure} dismiss={() => (failure = null)} />
{/if}

<style>
  form {
    display: flex;
    gap: 0.4rem;
  }
</style>
