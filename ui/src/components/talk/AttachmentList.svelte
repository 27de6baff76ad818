<!-- @component The files that will go with the next message. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { REMEDIES } from '../../failure';
  import { size } from '../../format';
  import type { Attachments } from '../../state/attachments.svelte';

  const { attachments }: { attachments: Attachments } = $props();
</script>

<ul aria-label="Files to send">
  {#each attachments.all as attachment (attachment)}
    {const { name, info, failure, retry } = $derived(attachment)}
    <li class={{ refused: failure }} data-testid="attachment" data-ready={info !== null}>
      {#if failure}
        <p role="alert">
          {failure.message.includes(name) ? '' : `${name} was not sent.`}
          {failure.message}
        </p>
        {#if retry && REMEDIES[failure.code].retry}
          <button class="button small" onclick={retry}>Try again</button>
        {/if}
      {:else}
        <strong class="truncate" dir="auto">{name}</strong>
        <span class="hint" role="status">{info ? size(info.size) : 'Reading…'}</span>
      {/if}
      <button
        class="button small quiet icon"
        aria-label="Remove {name}"
        onclick={() => attachments.remove(attachment)}
      >
        <X size={16} />
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0.35rem;
    max-height: 22vh;
    margin-bottom: 0.4rem;
    overflow-y: auto;
  }

  li {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    max-width: 100%;
    padding-left: 0.8rem;
    border-radius: var(--radius);
    background: var(--accent-soft);
    font-size: var(--text-small);
  }

  .refused {
    background: var(--danger-soft);
  }

  p {
    padding-block: 0.4rem;
  }

  span {
    flex: none;
  }
</style>
