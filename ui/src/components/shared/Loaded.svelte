<!-- @component Shows a remote value, or why it cannot yet, and keeps it current meanwhile. -->
<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import type { Remote } from '../../state/task.svelte';
  import FailureNote from './FailureNote.svelte';

  interface Props {
    remote: Remote<Value>;
    waiting: string;
    children: Snippet<[Value]>;
  }

  const { remote, waiting, children }: Props = $props();

  $effect(() => remote.watch());
</script>

{#if remote.failure}
  <FailureNote failure={remote.failure} retry={remote.refresh} />
{/if}
{#if remote.value !== null}
  {@render children(remote.value)}
{:else if !remote.failure}
  <p class="hint" role="status">{waiting}</p>
{/if}
