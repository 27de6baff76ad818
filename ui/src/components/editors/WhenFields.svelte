<script lang="ts">
  import type { When } from '../../days';

  interface Props {
    label: string;
    when: When;
    timed?: boolean;
    onchange: (change: Partial<When>) => void;
  }

  const { label, when, timed = true, onchange }: Props = $props();
</script>

<fieldset class="field">
  <legend class="label">{label}</legend>
  <div class="pair">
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
  </div>
</fieldset>

<style>
  legend {
    margin-bottom: 0.3rem;
  }
</style>
