<!-- @component One card of a page. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** The person was sent here. */
    wanted?: boolean;
    /** Buttons beside the title. */
    actions?: Snippet;
    children: Snippet;
  }

  const { title, wanted = false, actions, children }: Props = $props();
  const id = $props.id();

  function reveal(section: HTMLElement): void {
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  }
</script>

<section class="card stack" aria-labelledby={id} tabindex="-1" {@attach wanted && reveal}>
  <div class="row">
    <h2 {id}>{title}</h2>
    {@render actions?.()}
  </div>
  {@render children()}
</section>

<style>
  section {
    align-content: start;
    scroll-margin: 1rem;
  }

  .row {
    gap: 0.25rem;
  }

  h2 {
    flex: auto;
    font-size: 1.125rem;
  }
</style>
