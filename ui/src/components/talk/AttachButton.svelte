<script lang="ts">
  import Camera from '@lucide/svelte/icons/camera';
  import Paperclip from '@lucide/svelte/icons/paperclip';

  const { camera = false, onpick }: { camera?: boolean; onpick: (files: File[]) => void } =
    $props();

  const label = $derived(camera ? 'Take a photo' : 'Attach files');
  let input: HTMLInputElement;

  function onchange(): void {
    onpick([...(input.files ?? [])]);
    // So that the same file can be picked again.
    input.value = '';
  }
</script>

<button class="button quiet icon" aria-label={label} onclick={() => input.click()}>
  {#if camera}<Camera size={20} />{:else}<Paperclip size={20} />{/if}
</button>
<input
  type="file"
  data-testid={camera ? 'camera' : 'attach'}
  hidden
  multiple={!camera}
  accept={camera ? 'image/*' : undefined}
  capture={camera ? 'environment' : undefined}
  bind:this={input}
  {onchange}
/>
