<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';

  const { noun, onclick }: { noun: string; onclick: () => void } = $props();
</script>

<button class="button small" aria-label="Add {noun}" {onclick}><Plus size={16} /> Add</button>
