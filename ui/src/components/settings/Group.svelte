<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** The person was sent here to put something right. */
    wanted?: boolean;
    children: Snippet;
  }

  const { title, wanted = false, children }: Props = $props();
  const id = $props.id();

  function reveal(section: HTMLElement): void {
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  }
</script>

<section class="card stack" aria-labelledby={id} tabindex="-1" {@attach wanted && reveal}>
  <h2 {id}>{title}</h2>
  {@render children()}
</section>

<style>
  section {
    scroll-margin: 1rem;
  }

  h2 {
    font-size: 1.125rem;
  }
</style>
