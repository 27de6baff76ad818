<!-- @component A button for what cannot be taken back, which asks first. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { focus } from './focus';

  interface Props {
    label: string;
    question: string;
    /** The way out, for when the button itself says Cancel. */
    refusal?: string;
    onconfirm: () => unknown;
  }

  const { label, question, refusal = 'Cancel', onconfirm }: Props = $props();

  let asking = $state(false);
  let opener = $state<HTMLButtonElement>();

  async function answer(confirmed: boolean): Promise<void> {
    asking = false;
    if (confirmed) onconfirm();
    await tick();
    opener?.focus();
  }
</script>

{#if asking}
  <div class="row">
    <p class="hint" tabindex="-1" {@attach focus}>{question}</p>
    <button class="button small danger" type="button" onclick={() => answer(true)}>{label}</button>
    <button class="button small quiet" type="button" onclick={() => answer(false)}>
      {refusal}
    </button>
  </div>
{:else}
  <button class="button small" type="button" bind:this={opener} onclick={() => (asking = true)}>
    {label}
  </button>
{/if}

<style>
  .row,
  p {
    width: 100%;
  }
</style>
