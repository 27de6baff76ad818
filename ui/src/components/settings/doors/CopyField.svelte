<!-- @component Text to take elsewhere. -->
<script lang="ts">
  const { label, text, rows = 2 }: { label: string; text: string; rows?: number } = $props();

  let field: HTMLTextAreaElement;
  let outcome = $state('');

  async function copy(): Promise<void> {
    field.select();
    try {
      await navigator.clipboard.writeText(text);
      outcome = 'Copied.';
    } catch {
      outcome = 'It is selected, for you to copy.';
    }
  }
</script>

<div class="field">
  <label class="field">
    <span class="label">{label}</span>
    <textarea
      class="input"
      readonly
      {rows}
      value={text}
      bind:this={field}
      onfocus={() => field.select()}></textarea>
  </label>
  <div class="row">
    <button class="button small" type="button" onclick={copy}>Copy</button>
    <span class="hint" role="status">{outcome}</span>
  </div>
</div>

<style>
  textarea {
    font-family: ui-monospace, monospace;
    font-size: var(--text-small);
  }
</style>
