<!-- @component One radio button, as a card. -->
<script lang="ts">
  interface Props {
    group: string;
    title: string;
    note: string;
    tag?: string;
    warning?: string;
    checked: boolean;
    onchoose: () => unknown;
  }

  const { group, title, note, tag, warning, checked, onchoose }: Props = $props();
</script>

<label class={{ checked }}>
  <input type="radio" name={group} {checked} onchange={onchoose} />
  <span class="text">
    <span class="head">
      <strong>{title}</strong>
      {#if tag}<span class="hint">{tag}</span>{/if}
    </span>
    <span class="hint">{note}</span>
    {#if warning}<span class="hint warning">{warning}</span>{/if}
  </span>
</label>

<style>
  label {
    display: flex;
    gap: 0.7rem;
    padding: 0.65rem 0.8rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    cursor: pointer;
  }

  .checked {
    border-color: var(--accent);
    background: var(--accent-soft);
  }

  input {
    flex: none;
    width: 1.1rem;
    height: 1.1rem;
    margin-top: 0.15rem;
    border: 1.5px solid var(--line-strong);
    border-radius: 50%;
    appearance: none;
  }

  input:checked {
    border: 0.35rem solid var(--accent);
  }

  .text {
    display: grid;
    flex: 1;
  }

  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    column-gap: 0.75rem;
  }

  .warning {
    color: var(--danger);
    font-weight: 700;
  }
</style>
