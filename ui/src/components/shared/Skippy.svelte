<!-- @component Skippy himself. An ancestor's `--level`, from 0 to 1, moves his sprout and mouth. -->
<script lang="ts">
  import type { TalkState } from '../../state/call.svelte';

  const { mood = 'idle' }: { mood?: TalkState } = $props();
</script>

<svg viewBox="36 24 168 160" class={mood} aria-hidden="true">
  <g class="sprout">
    <path class="stroke" stroke="var(--leaf)" d="M122 72V56" />
    <path fill="var(--leaf)" d="M122 59c-14 3-26-4-29-18 15-4 27 4 29 18z" />
    <path fill="var(--leaf-light)" d="M122 58c1-18 15-28 35-25-2 18-17 28-35 25z" />
  </g>
  <path
    fill="var(--stone-shade)"
    d="M46 134c0-38 34-67 77-67 41 0 71 28 71 65 0 30-28 44-74 44-45 0-74-13-74-42z"
  />
  <path
    fill="var(--stone)"
    d="M47 126c4-34 36-59 76-59 38 0 66 24 70 56 0 28-30 42-73 42-42 0-73-12-73-39z"
  />
  <path class="stroke" stroke="var(--stone-shine)" d="M70 102c5-8 12-14 21-18" />

  <g class="face">
    <ellipse fill="var(--cheek)" cx="80" cy="136" rx="10" ry="6.5" />
    <ellipse fill="var(--cheek)" cx="162" cy="136" rx="10" ry="6.5" />
    {#if mood === 'preparing'}
      <path class="stroke" stroke="var(--face)" d="M88 120c4 5 12 5 16 0m34 0c4 5 12 5 16 0" />
    {:else}
      {#each [96, 146] as x (x)}
        <g class="eye">
          <ellipse fill="var(--face)" cx={x} cy="119" rx="7" ry="9" />
          <circle fill="var(--glint)" cx={x + 2.5} cy="115.5" r="2.5" />
        </g>
      {/each}
    {/if}
    {#if mood === 'speaking'}
      <path class="mouth" fill="var(--face)" d="M111 133h20q4 0 3 5c-3 22-23 22-26 0q-1-5 3-5z" />
    {:else if mood === 'thinking' || mood === 'preparing'}
      <path class="stroke" stroke="var(--face)" d="M115 140q6 1 12-1" />
    {:else}
      <path class="stroke" stroke="var(--face)" d="M109 135c6 9 18 9 24 0" />
    {/if}
  </g>
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    overflow: visible;
  }

  .stroke {
    fill: none;
    stroke-width: 5.5;
    stroke-linecap: round;
  }

  .sprout,
  .eye,
  .mouth {
    transform-box: fill-box;
    transform-origin: center;
    transition: transform var(--quick) var(--ease);
  }

  .sprout {
    transform-origin: 45% 100%;
  }

  .face {
    transition: transform var(--gentle) var(--ease);
  }

  .preparing .sprout {
    transform: rotate(-18deg);
  }

  .listening .sprout {
    transform: rotate(calc(var(--level, 0) * 16deg)) scale(1.1);
  }

  .listening .eye {
    transform: scale(1.22);
  }

  .thinking .face {
    transform: translate(8px, -10px);
  }

  .mouth {
    transform: scaleY(calc(0.45 + var(--level, 0) * 0.65));
    transform-origin: top;
  }
</style>
