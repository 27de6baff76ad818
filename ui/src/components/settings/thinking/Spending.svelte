<script lang="ts">
  import { dollars } from '../../../format';
  import type { SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import ProgressBar from '../../shared/ProgressBar.svelte';

  const { app, view }: { app: App; view: SettingsView } = $props();
  const { dailyCap } = $derived(view.settings);

  const share = $derived(dailyCap > 0 ? Math.min(1, view.spentToday / dailyCap) : 1);

  function change(field: HTMLInputElement): void {
    if (field.reportValidity()) void app.preferences.change({ dailyCap: field.valueAsNumber });
  }
</script>

<div class="field">
  <p><strong>{dollars(view.spentToday)}</strong> of {dollars(dailyCap)} spent today</p>
  <ProgressBar label="Share of the cap" {share} alarming={share === 1} />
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
</style>
