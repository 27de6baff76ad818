<script lang="ts">
  import type { TalkState } from '../../state/call.svelte';

  interface Props {
    name: string;
    assistant: string;
    state: TalkState;
    pushToTalk: boolean;
    onpick: (text: string) => void;
  }

  const { name, assistant, state, pushToTalk, onpick }: Props = $props();

  const OPENERS = [
    'What’s on this week?',
    'Add milk to the shopping list',
    'Think of a game for a rainy day',
  ];
</script>

<div class="welcome">
  <h2>{name ? `Hello, ${name}` : 'Hello there'}</h2>
  {#if state === 'preparing'}
    <p>{assistant} is waking up. Speak once his eyes are open.</p>
  {:else if state !== 'idle' && pushToTalk}
    <p>Hold {assistant} and say what’s on your mind. He answers when you let go.</p>
  {:else if state !== 'idle'}
    <p>Say what’s on your mind. He answers when you have finished.</p>
  {:else}
    <p>
      {pushToTalk ? 'Hold' : 'Tap'}
      {assistant} and say what’s on your mind, or start with one of these.
    </p>
    <div class="row">
      {#each OPENERS as opener (opener)}
        <button class="button small" onclick={() => onpick(opener)}>{opener}</button>
      {/each}
    </div>
  {/if}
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
