<!-- @component A call that goes on while another tab is shown. -->
<script lang="ts">
  import type { Call } from '../../state/call.svelte';
  import EndCall from './EndCall.svelte';
  import MuteButton from './MuteButton.svelte';

  const { call, note }: { call: Call; note: string } = $props();
</script>

<div>
  <p class="hint"><strong>Your call is {call.muted ? 'muted' : 'still on'}.</strong> {note}</p>
  <MuteButton {call} />
  <EndCall onclick={call.end} />
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    padding: 0.4rem 0.5rem 0.4rem 1rem;
    border-top: 1px solid var(--line);
    background: var(--surface);
  }

  p {
    flex: 1;
  }
</style>
