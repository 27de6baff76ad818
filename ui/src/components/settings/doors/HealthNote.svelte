<!-- @component How a connection stands, and what it needs from the person. -->
<script lang="ts">
  import type { Health } from '../../../protocol';
  import QrCode from '../devices/QrCode.svelte';
  import CopyField from './CopyField.svelte';

  const { health, inDesktopApp }: { health: Health; inDesktopApp: boolean } = $props();

  const STATES: Record<Health['state'], string> = {
    stopped: 'Stopped',
    connecting: 'Connecting…',
    connected: 'Connected',
    scan: 'Waiting for a scan',
    signIn: 'Waiting for you to sign in',
    failing: 'Not working. Skippy keeps trying.',
  };
</script>

<p class="state" data-state={health.state} role="status">{STATES[health.state]}</p>
{#if health.state === 'failing'}
  <p class="hint">{health.message}</p>
{:else if health.state === 'stopped'}
  <p class="hint">It starts with the app, or with <code>skippy serve</code>.</p>
{:else if health.state === 'scan'}
  <div class="needed stack">
    <QrCode modules={health.qr} />
    <p>In WhatsApp on the phone, open Linked devices, choose Link a device, and scan this.</p>
  </div>
{:else if health.state === 'signIn'}
  <div class="needed stack">
    <p>Open this in a browser on Skippy’s own computer. It will not work from any other.</p>
    <!-- The desktop app's window cannot open a browser, so there a link would do nothing. -->
    {#if !inDesktopApp}
      <p><a href={health.url} target="_blank" rel="noreferrer">Sign in</a></p>
    {/if}
    <CopyField label="Sign-in address" text={health.url} />
  </div>
{/if}

<style>
  .state {
    color: var(--fg-muted);
    font-size: var(--text-small);
    font-weight: 700;
  }

  [data-state='connected'],
  a {
    color: var(--accent);
    font-weight: 700;
  }

  [data-state='failing'] {
    color: var(--danger);
  }

  .needed {
    padding: 1rem;
    border-radius: var(--radius);
    background: var(--warm-soft);
  }
</style>
