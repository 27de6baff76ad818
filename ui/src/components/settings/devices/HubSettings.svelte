<script lang="ts">
  import type { HubStatus, SettingsView } from '../../../protocol';
  import type { App } from '../../../state/app.svelte';
  import { spaced } from '../../pairing/invitation';
  import FailureNote from '../../shared/FailureNote.svelte';
  import Switch from '../../shared/Switch.svelte';

  const { app, view, status }: { app: App; view: SettingsView; status: HubStatus } = $props();
  const { preferences } = $derived(app);
  const { settings } = $derived(view);
  const id = $props.id();
</script>

{#if view.canChange}
  <Switch
    label="Let other devices reach Skippy"
    note={settings.hub && !app.api.transport.atHome
      ? 'Turning this off shuts out this device too.'
      : 'Phones and browsers on your home network, once you have paired them.'}
    bind:on={() => settings.hub, (hub) => void preferences.change({ hub })}
  />
{/if}
{#if status.trouble}<FailureNote failure={status.trouble} />{/if}

{#if status.addresses[0]}
  <dl>
    <dt class="label">Address</dt>
    <dd data-testid="hub-address"><code>{status.addresses[0]}</code></dd>
    {#if status.fingerprint}
      <dt class="label">Certificate’s fingerprint</dt>
      <dd class="hint"><code>{spaced(status.fingerprint)}</code></dd>
    {/if}
  </dl>
{/if}

{#if view.canChange && (settings.hub || status.addresses[0])}
  <div class="field">
    <div class="fields">
      <label class="field">
        <span class="label">Away address</span>
        <input
          class="input"
          inputmode="url"
          autocapitalize="none"
          placeholder="https://den.example.ts.net"
          aria-describedby={id}
          value={settings.awayAddress}
          onchange={(event) => preferences.change({ awayAddress: event.currentTarget.value })}
        />
      </label>
      <label class="field">
        <span class="label">Port</span>
        <input
          class="input"
          type="number"
          required
          min="1024"
          max="65535"
          value={settings.hubPort}
          onchange={({ currentTarget: port }) => {
            if (port.reportValidity()) void preferences.change({ hubPort: port.valueAsNumber });
          }}
        />
      </label>
    </div>
    <p class="hint" {id}>
      Optional. With Tailscale or your own proxy in front of the Hub, it works outside the house and
      no phone need trust a certificate.
    </p>
  </div>
{/if}

<style>
  dd + dt {
    margin-top: 0.6rem;
  }

  .fields {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 6.25rem;
    gap: 0.6rem;
  }
</style>
