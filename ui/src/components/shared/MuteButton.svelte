<script lang="ts">
  import Mic from '@lucide/svelte/icons/mic';
  import MicOff from '@lucide/svelte/icons/mic-off';
  import type { Call } from '../../state/call.svelte';

  const { call }: { call: Call } = $props();
  const label = $derived(call.muted ? 'Unmute' : 'Mute');
</script>

<!-- A click leaves the focus where it was, or the space bar would unmute in place of talking. -->
<button
  class={['button', { muted: call.muted }]}
  data-testid="mute"
  aria-label={label}
  disabled={!call.live}
  onclick={call.toggleMute}
  onmousedown={(event) => event.preventDefault()}
>
  {#if call.muted}<MicOff size={18} />{:else}<Mic size={18} />{/if}
  <span>{label}</span>
</button>

<style>
  button {
    padding-inline: 0.9em;
    white-space: nowrap;
  }

  .muted {
    border-color: transparent;
    background: var(--fg);
    color: var(--bg);
  }

  @media (max-width: 26rem) {
    span {
      display: none;
    }
  }
</style>
