<script lang="ts">
  import { count } from '../../../format';
  import type { Purpose, Remark } from '../../../protocol';
  import Entries from '../../shared/Entries.svelte';
  import Group from '../../shared/Group.svelte';

  const { purposes, assistant }: { purposes: Remark<Purpose>[]; assistant: string } = $props();
</script>

{#snippet strayed(who: string, drifts: string[])}
  {#if drifts.length > 0}
    <div>
      <p class="label">
        {who} strayed {drifts.length === 1 ? 'once' : count(drifts.length, 'time')}
      </p>
      <ul class="hint" aria-label="Where {who} strayed">
        {#each drifts as drift, index (index)}<li dir="auto">{drift}</li>{/each}
      </ul>
    </div>
  {/if}
{/snippet}

<Group title="Purposes">
  <Entries entries={purposes}>
    {#snippet children({ text, title, theirDrifts, hisDrifts }: Remark<Purpose>)}
      <div>
        <p dir="auto"><strong>{text}</strong></p>
        <p class="hint">In “{title}”</p>
      </div>
      {#if theirDrifts.length + hisDrifts.length > 0}
        <div class="pair">
          {@render strayed('You', theirDrifts)}
          {@render strayed(assistant, hisDrifts)}
        </div>
      {/if}
    {/snippet}
  </Entries>
</Group>

<style>
  ul {
    padding-left: 1rem;
    list-style: disc;
  }
</style>
