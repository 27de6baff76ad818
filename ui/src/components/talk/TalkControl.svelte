<script lang="ts">
  import Mic from '@lucide/svelte/icons/mic';
  import MicOff from '@lucide/svelte/icons/mic-off';
  import Square from '@lucide/svelte/icons/square';
  import { prefersReducedMotion } from 'svelte/motion';
  import type { Thread } from '../../state/thread';
  import EndCall from '../shared/EndCall.svelte';
  import MuteButton from '../shared/MuteButton.svelte';
  import Skippy from '../shared/Skippy.svelte';
  import { holdToTalk } from './hold';

  interface Props {
    thread: Thread;
    assistant: string;
    pushToTalk: boolean;
  }

  const { thread, assistant, pushToTalk }: Props = $props();
  const { call } = $derived(thread);

  const CAPTIONS = {
    idle: { now: 'Tap to talk' },
    preparing: { now: 'Getting ready', next: 'one moment' },
    listening: { now: 'Listening', next: 'go ahead' },
    thinking: { now: 'Thinking', next: 'tap to stop' },
    speaking: { now: 'Speaking', next: 'tap to stop' },
    ready: { now: 'Hold to talk' },
    muted: { now: 'Muted', next: 'hold this or the space bar to talk' },
    holding: { now: 'Listening', next: 'let go to send' },
    // A microphone that is switched off, or on a Mac not allowed, gives silence and no error.
    unheard: { now: 'Listening', next: 'but nothing yet. Is the microphone on and allowed?' },
  };
  const UNHEARD_MS = 12_000;

  const id = $props.id();
  const deaf = $derived(call.muted && !call.holding);
  const look = $derived(call.state === 'listening' && deaf ? 'muted' : call.state);
  const holdable = $derived(pushToTalk || call.muted || call.holding);
  const waiting = $derived(look === 'listening' && !call.hasHeard && call.level === 0);
  let unheard = $state(false);
  const caption: { now: string; next?: string } = $derived.by(() => {
    if (call.holding && call.live) return CAPTIONS.holding;
    if (pushToTalk && !call.active) return CAPTIONS.ready;
    return CAPTIONS[waiting && unheard ? 'unheard' : look];
  });
  let control: HTMLButtonElement;

  $effect(() => {
    if (!waiting) return;
    const timer = setTimeout(() => (unheard = true), UNHEARD_MS);
    return () => {
      clearTimeout(timer);
      unheard = false;
    };
  });

  function end(): void {
    call.end();
    control.focus();
  }
</script>

<div class="dock">
  {#if call.active}<div class="mute"><MuteButton {call} /></div>{/if}
  <button
    class="talk {look}"
    data-testid="talk"
    data-state={call.state}
    data-muted={call.muted}
    aria-labelledby={id}
    aria-disabled={call.active && !call.replying && !holdable}
    style:--level={prefersReducedMotion.current ? 0 : call.level}
    bind:this={control}
    onclick={holdable ? undefined : thread.tap}
    {@attach holdable && holdToTalk(thread)}
  >
    <span class="ripple outer"></span>
    <span class="ripple"></span>
    <span class="orbit"></span>
    <span class="pond"><Skippy mood={look === 'muted' ? 'idle' : look} /></span>
    {#if call.replying}
      <span class="badge"><Square size={13} fill="currentColor" /></span>
    {:else if deaf}
      <span class="badge"><MicOff size={18} /></span>
    {:else if call.state !== 'preparing'}
      <span class="badge"><Mic size={18} /></span>
    {/if}
  </button>
  {#if call.active}<div class="end"><EndCall onclick={end} /></div>{/if}
  <p {id}><strong>{caption.now}</strong>{caption.next ? `, ${caption.next}` : ''}</p>
  <!-- Said once, as a screen reader that named every state would be heard by the microphone. -->
  <span class="visually-hidden" role="status">
    {#if call.live}{call.muted ? 'Muted' : `${assistant} is listening`}{/if}
  </span>
</div>

<style>
  .dock {
    --size: 7rem;
    display: grid;
    grid-template: 'mute talk end' 'caption caption caption' / minmax(0, 1fr) auto minmax(0, 1fr);
    align-items: center;
    row-gap: 1.1rem;
    max-width: 24rem;
    margin-inline: auto;
    padding-block: 1.25rem 0.6rem;
  }

  .talk {
    --glow: var(--pond-awake);
    position: relative;
    grid-area: talk;
    width: var(--size);
    height: var(--size);
    border-radius: 50%;
    outline-offset: 5px;
    touch-action: none;
  }

  .talk[aria-disabled='true'] {
    cursor: default;
  }

  .speaking {
    --glow: var(--stone);
  }

  .pond,
  .ripple,
  .orbit {
    position: absolute;
    inset: 0;
    border-radius: 50%;
  }

  .pond {
    padding: 11% 13% 0;
    background: var(--pond);
    box-shadow: var(--shadow);
    transition:
      background var(--gentle) var(--ease),
      transform var(--gentle) var(--ease);
  }

  .listening .pond,
  .idle:hover .pond {
    background: var(--pond-awake);
  }

  [aria-disabled='false']:active .pond {
    transform: scale(0.96);
  }

  .ripple {
    background: var(--glow);
    opacity: 0;
    transition: transform var(--quick) linear;
  }

  :is(.listening, .speaking) .ripple {
    opacity: 0.35;
    transform: scale(calc(1.08 + var(--level) * 0.1));
    will-change: transform;
  }

  :is(.listening, .speaking) .outer {
    opacity: 0.18;
    transform: scale(calc(1.15 + var(--level) * 0.2));
  }

  :is(.preparing, .thinking) .orbit {
    inset: -0.55rem;
    border: 0.25rem solid var(--line);
    border-top-color: var(--warm);
    animation: orbit 1.6s steps(24) infinite;
  }

  .preparing .orbit {
    border-style: dotted;
    border-color: var(--line-strong);
    animation: orbit 12s steps(120) infinite;
  }

  @keyframes orbit {
    to {
      transform: rotate(1turn);
    }
  }

  .badge {
    position: absolute;
    right: -0.2rem;
    bottom: -0.2rem;
    display: grid;
    place-items: center;
    width: 2.25rem;
    height: 2.25rem;
    border: 1px solid var(--line);
    border-radius: 50%;
    background: var(--surface);
    color: var(--accent);
  }

  .listening .badge {
    border-color: var(--bg);
    background: var(--accent);
    color: var(--on-accent);
  }

  .muted .pond {
    background: var(--line-strong);
  }

  .muted .badge {
    border-color: var(--bg);
    background: var(--fg);
    color: var(--bg);
  }

  .mute {
    grid-area: mute;
    justify-self: center;
    padding-right: 1rem;
  }

  .end {
    grid-area: end;
    justify-self: center;
    padding-left: 1rem;
  }

  p {
    position: relative;
    grid-area: caption;
    color: var(--fg-muted);
    font-size: var(--text-small);
    text-align: center;
  }

  strong {
    color: var(--fg);
    font-weight: 800;
  }

  @media (max-height: 36rem) {
    .dock {
      --size: 4.5rem;
      row-gap: 0.5rem;
      padding-block: 0.6rem 0.4rem;
    }

    .badge {
      right: -0.6rem;
      width: 1.75rem;
      height: 1.75rem;
    }
  }
</style>
