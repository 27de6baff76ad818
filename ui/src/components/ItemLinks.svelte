<!-- @component Follows `#item=KIND:ID`, which is where a reply on a door links to. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { isItemKind, type App } from '../state/app.svelte';

  const { app }: { app: App } = $props();

  function follow(): void {
    // A plus in an id is itself, and not the space that it would be in a form.
    const item = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('item');
    if (item === null) return;
    // Or a reload would open it again, and a second tap on the link would not.
    history.replaceState(null, '', location.pathname + location.search);
    const [kind = '', ...id] = item.split(':');
    if (isItemKind(kind)) void app.visit({ kind, itemId: id.join(':') || null });
  }

  onMount(follow);
</script>

<svelte:window onhashchange={follow} />
