<script lang="ts">
  const { name, onpick }: { name: string; onpick: (text: string) => void } = $props();

  const OPENERS = [
    'What can we cook with eggs and rice?',
    'Think of a game for a rainy day',
    'Why is the sky blue?',
  ];
</script>

<div class="welcome">
  <h2>{name ? `Hello, ${name}` : 'Hello there'}</h2>
  <p>Tap Skippy and say what’s on your mind, or start with one of these.</p>
  <div class="row">
    {#each OPENERS as opener (opener)}
      <button class="button small" onclick={() => onpick(opener)}>{opener}</button>
    {/each}
  </div>
</div>

<style>
  .welcome {
    max-width: 32rem;
    margin: auto;
    text-align: center;
  }

  h2 {
    font-size: 2rem;
  }

  p {
    margin-block: 0.5rem 1.25rem;
    color: var(--fg-muted);
    text-wrap: balance;
  }

  .row {
    justify-content: center;
  }

  button {
    font-weight: 600;
  }
</style>
