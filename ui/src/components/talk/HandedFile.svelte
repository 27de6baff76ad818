<!-- @component The card for a receipt's file. -->
<script lang="ts">
  import type { Api } from '../../api';
  import { Remote } from '../../state/task.svelte';
  import FailureNote from '../shared/FailureNote.svelte';
  import FileCard from './FileCard.svelte';

  const { api, id }: { api: Api; id: string } = $props();
  const file = new Remote(() => api.fileInfo(id));

  $effect(() => file.watch());
</script>

{#if file.value}
  <FileCard {api} file={file.value} />
{:else if file.failure}
  <li><FailureNote failure={file.failure} retry={file.refresh} /></li>
{/if}
