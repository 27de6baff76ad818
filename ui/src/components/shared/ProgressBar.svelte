<script lang="ts">
  interface Props {
    label: string;
    /** From 0 to 1, or null when it is not known. */
    share: number | null;
    alarming?: boolean;
  }

  const { label, share, alarming = false }: Props = $props();
  const percent = $derived(share === null ? null : Math.min(100, Math.floor(share * 100)));
</script>

<div role="progressbar" aria-label={label} aria-valuenow={percent}>
  <div class={['bar', { alarming, unknown: share === null }]} style:width="{percent ?? 100}%"></div>
</div>

<style>
  div {
    height: 0.375rem;
    border-radius: var(--radius-round);
    background: var(--line);
  }

  .bar {
    background: var(--accent);
  }

  .alarming {
    background: var(--danger);
  }

  .unknown {
    opacity: 0.25;
    animation: pulse 1s steps(5) infinite alternate;
  }

  @keyframes pulse {
    to {
      opacity: 0.6;
    }
  }
</style>
