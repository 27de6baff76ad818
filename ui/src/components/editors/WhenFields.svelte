<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { When } from '../../days';

  interface Props {
    label: string;
    when: When;
    dated?: boolean;
    timed?: boolean;
    onchange: (change: Partial<When>) => void;
    /** Goes between the label and the fields. */
    children?: Snippet;
  }

  const { label, when, dated = true, timed = true, onchange, children }: Props = $props();
</script>

<fieldset class="field">
  <legend class="label">{label}</legend>
  {@render children?.()}
  {#if dated}<div class="pair">
      <input
        class="input"
        type="date"
        aria-label="{label}: day"
        required
        bind:value={() => when.day, (day: string) => onchange({ day })}
      />
      {#if timed}
        <input
          class="input"
          type="time"
          aria-label="{label}: time"
          required
          bind:value={() => when.time, (time: string) => onchange({ time })}
        />
      {/if}
    </div>{/if}
</fieldset>

<style>
  legend {
    margin-bottom: 0.3rem;
  }
</style>
