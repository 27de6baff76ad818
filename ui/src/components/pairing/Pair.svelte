<!-- @component The first screen of a device that Skippy does not know. -->
<script lang="ts">
  import { count } from '../../format';
  import { keepForOffline } from '../../offline';
  import type { App } from '../../state/app.svelte';
  import { Task } from '../../state/task.svelte';
  import type { Pairing } from '../../transport/transport';
  import FailureNote from '../shared/FailureNote.svelte';
  import Skippy from '../shared/Skippy.svelte';
  import Trust from './Trust.svelte';
  import Viewfinder from './Viewfinder.svelte';
  import { thisDevice, type Invited } from './invitation';

  interface Props {
    app: App;
    pairing: Pairing;
    invitation: Invited;
    onpaired: () => void;
  }

  const { app, pairing, invitation, onpaired }: Props = $props();
  const byCode = $derived(pairing.by === 'code');

  const unsent = $derived(app.outbox?.waiting.length ?? 0);

  const task = new Task();
  let scanning = $state.raw<AbortController | null>(null);
  let given = $derived(invitation.code);
  let label = $state(thisDevice());

  function pair(read: () => Promise<string> | string): void {
    if (!task.running)
      void task.run(async () => pairing.pair(await read(), label.trim()), onpaired);
  }

  async function scan(): Promise<string> {
    scanning = new AbortController();
    try {
      return (await pairing.scan?.(scanning.signal)) ?? '';
    } finally {
      scanning = null;
    }
  }

  function stopScanning(): void {
    task.cancel();
    scanning?.abort();
    scanning = null;
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    pair(() => given);
  }
</script>

{#if scanning}<Viewfinder oncancel={stopScanning} />{:else}
  <main class="column stack">
    <div class="portrait"><Skippy mood="idle" /></div>
    <header>
      <h1>Pair with Skippy</h1>
      {#if !invitation.code}
        <p class="hint">
          Where Skippy runs, open Settings, then Devices, and choose Show a code. In a terminal, it
          is
          <code>skippy pair</code>.
        </p>
      {/if}
    </header>

    {#if byCode && location.protocol === 'https:'}
      {#await keepForOffline() then trusted}
        {#if !trusted}<Trust fingerprint={invitation.fingerprint} />{/if}
      {/await}
    {/if}

    <form class="card stack" {onsubmit}>
      <label class="field">
        <span class="label">What to call this device</span>
        <input class="input" maxlength="100" bind:value={label} />
      </label>
      {#if pairing.scan}
        <button class="button primary" type="button" onclick={() => pair(scan)}>
          Scan the QR code
        </button>
      {/if}
      <label class="field">
        <span class="label">{byCode ? 'Code' : pairing.scan ? 'Or paste the link' : 'Link'}</span>
        <input
          class="input"
          data-testid="pair-code"
          required
          autocomplete="off"
          autocapitalize="none"
          spellcheck="false"
          bind:value={given}
        />
      </label>
      <button
        class={['button', { primary: !pairing.scan }]}
        data-testid="pair"
        aria-disabled={task.running}
      >
        Pair
      </button>
    </form>
    {#if task.failure}<FailureNote failure={task.failure} />{/if}

    {#if byCode}
      <p class="hint">
        On a phone, choose Add to Home Screen afterwards, from the browser’s Share button or menu.
        If it asks again there, type a new code.
      </p>
    {/if}
    {#if unsent > 0}
      <p class="hint">Pairing discards {count(unsent, 'message')} that this device never sent.</p>
    {/if}
    {#if app.pairingAgain}
      <button class="button quiet" onclick={() => (app.pairingAgain = false)}>Back</button>
    {/if}
  </main>
{/if}

<style>
  main {
    --column: 30rem;
    align-content: center;
    min-height: 100%;
    padding-block: 1.5rem;
  }

  .portrait {
    width: 7rem;
    margin-inline: auto;
  }

  header,
  .hint {
    text-align: center;
    text-wrap: balance;
  }

  h1 {
    margin-bottom: 0.35rem;
    font-size: 1.75rem;
  }
</style>
