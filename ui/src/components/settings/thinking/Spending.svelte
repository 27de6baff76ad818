<script lang="ts">
  import { dollars } from '../../../format';
  import type { SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();
  const { dailyCap } = $derived(view.settings);

  const share = $derived(dailyCap > 0 ? Math.min(1, view.spentToday / dailyCap) : 1);

  function change(field: HTMLInputElement): void {
    if (field.reportValidity()) void app.preferences.change({ dailyCap: field.valueAsNumber });
  }
</script>

<div class="field">
  <p><strong>{dollars(view.spentToday)}</strong> of {dollars(dailyCap)} spent today</p>
  <div class="track" aria-hidden="true">
    <div class={['bar', { full: share === 1 }]} style:width="{share * 100}%"></div>
  </div>
</div>
<label class="field">
  <span class="label">Daily cap, in US dollars</span>
  <input
    class="input"
    type="number"
    inputmode="decimal"
    min="0"
    step="any"
    required
    value={dailyCap}
    onchange={(event) => change(event.currentTarget)}
  />
</label>
<p class="hint">One cap covers every paid call by everyone in the household.</p>

<style>
  strong {
    color: var(--accent);
    font-size: 1.75rem;
    font-weight: 800;
  }

  .track,
  .bar {
    height: 0.375rem;
    border-radius: var(--radius-round);
    background: var(--line);
  }

  .bar {
    background: var(--accent);
  }

  .full {
    background: var(--danger);
  }
</style>
