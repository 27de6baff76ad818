<!-- @component A few radio buttons, side by side in one pill. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    choices: readonly { value: Value; name: string; count?: number }[];
    chosen: Value;
  }

  let { label, choices, chosen = $bindable() }: Props = $props();
  const group = $props.id();
</script>

<div class={{ crowded: choices.length > 5 }} role="radiogroup" aria-label={label}>
  {#each choices as { value, name, count } (value)}
    <label>
      <input type="radio" name={group} {value} bind:group={chosen} />
      {name}
      {#if count}<span>{count}</span>{/if}
    </label>
  {/each}
</div>

<style>
  div {
    display: flex;
    padding: 0.2rem;
    border-radius: var(--radius-round);
    background: var(--bg-sunken);
  }

  label {
    position: relative;
    display: flex;
    flex: auto;
    align-items: center;
    justify-content: center;
    gap: 0.35rem;
    min-height: 2.35rem;
    padding-inline: 0.3rem;
    border-radius: var(--radius-round);
    color: var(--fg-muted);
    font-size: var(--text-small);
    font-weight: 700;
    white-space: nowrap;
  }

  label:has(:checked) {
    background: var(--accent);
    color: var(--on-accent);
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    appearance: none;
    cursor: pointer;
  }

  span {
    font-weight: 500;
  }

  /* Two rows of four, with room for one long name. */
  @media (max-width: 36rem) {
    .crowded {
      flex-wrap: wrap;
      border-radius: 1.4rem;
    }

    .crowded label {
      flex-basis: 21%;
    }
  }
</style>
