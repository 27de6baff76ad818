<script lang="ts">
  import Upload from '@lucide/svelte/icons/upload';

  interface Props {
    label: string;
    accept?: string;
    busy: boolean;
    onpick: (file: File) => unknown;
  }

  const { label, accept, busy, onpick }: Props = $props();
  let input: HTMLInputElement;

  function onchange(): void {
    const file = input.files?.[0];
    if (file) onpick(file);
    // So that the same file, once it is put right, can be picked again.
    input.value = '';
  }
</script>

<button class="button small" disabled={busy} onclick={() => input.click()}>
  <Upload size={16} />
  {busy ? 'Importing…' : label}
</button>
<input type="file" aria-label={label} hidden {accept} bind:this={input} {onchange} />
