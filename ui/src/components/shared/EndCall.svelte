<script lang="ts">
  import PhoneOff from '@lucide/svelte/icons/phone-off';

  const { onclick }: { onclick: () => void } = $props();
</script>

<button class="button" data-testid="end-call" aria-label="End the call" {onclick}>
  <PhoneOff size={18} /> End
</button>

<style>
  button {
    padding-inline: 0.9em;
    background: var(--danger-soft);
    color: var(--danger);
    white-space: nowrap;
  }
</style>
