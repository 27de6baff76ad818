<script lang="ts">
  interface Props {
    label: string;
    note?: string;
    on: boolean;
  }

  let { label, note, on = $bindable() }: Props = $props();
</script>

<label>
  <input type="checkbox" role="switch" bind:checked={on} />
  <span class="text">
    <span class="label">{label}</span>
    {#if note}<span class="hint">{note}</span>{/if}
  </span>
</label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 0.7rem;
    cursor: pointer;
  }

  .text {
    display: grid;
  }

  input {
    flex: none;
    width: 2.75rem;
    height: 1.6rem;
    border-radius: var(--radius-round);
    background: radial-gradient(circle, var(--surface) 0.6rem, transparent 0.65rem) left / 1.6rem
      no-repeat var(--line-strong);
    appearance: none;
    cursor: pointer;
    transition: background-position var(--quick) var(--ease);
  }

  input:checked {
    background-color: var(--accent);
    background-position: right;
  }
</style>
