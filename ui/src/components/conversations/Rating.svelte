<script lang="ts">
  import Star from '@lucide/svelte/icons/star';

  interface Props {
    question: string;
    rating: number | null;
    onrate: (rating: number) => unknown;
  }

  const { question, rating, onrate }: Props = $props();
  const id = $props.id();
</script>

<div role="group" aria-labelledby={id}>
  <p class="hint" {id}>{question}</p>
  <div class="stars">
    {#each [1, 2, 3, 4, 5] as stars (stars)}
      <button
        aria-label="{stars} of 5"
        aria-pressed={stars === rating}
        onclick={() => onrate(stars)}
      >
        <Star size={20} fill={stars <= (rating ?? 0) ? 'currentColor' : 'none'} />
      </button>
    {/each}
  </div>
</div>

<style>
  p {
    text-align: center;
  }

  .stars {
    display: flex;
    justify-content: center;
  }

  button {
    display: grid;
    flex: 0 1 var(--target);
    place-items: center;
    height: var(--target);
    border-radius: var(--radius-round);
    color: var(--fg-muted);
  }

  button:is(:hover, [aria-pressed='true']),
  button:has(~ :is(:hover, [aria-pressed='true'])) {
    color: var(--warm);
  }
</style>
