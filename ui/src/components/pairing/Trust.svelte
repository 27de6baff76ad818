<!-- @component A browser cannot be told a fingerprint, so the person checks it and trusts it by hand. -->
<script lang="ts">
  import { spaced, thisDevice } from './invitation';

  const { fingerprint }: { fingerprint: string | null } = $props();

  const APPLE_PHONE = [
    'Choose Allow. Then open Settings, and Profile Downloaded.',
    'Under More Details, check its SHA-256 fingerprint. Then choose Install.',
    'In Settings, open General, About, Certificate Trust Settings, and turn Skippy on.',
  ];
  const STEPS: Record<string, string[]> = {
    iPhone: APPLE_PHONE,
    iPad: APPLE_PHONE,
    Android: [
      'In Settings, search for “CA certificate”, and install the file from Downloads.',
      'Under Trusted credentials, User, check its SHA-256 fingerprint.',
    ],
    Mac: ['Open it in Keychain Access, check its SHA-256 fingerprint, and choose Always Trust.'],
  };
  const steps = STEPS[thisDevice()] ?? [
    'Check its SHA-256 fingerprint, and add it to your browser’s certificate authorities.',
  ];
</script>

<section class="card stack" data-testid="trust">
  <h2>First, trust Skippy’s certificate</h2>
  <p class="hint">
    It ends the browser’s warnings, and lets Skippy go on your home screen. It is good only for
    addresses on a private network.
  </p>
  <ol>
    <li><a href="/skippy.crt">Download the certificate</a>.</li>
    {#each steps as step (step)}<li>{step}</li>{/each}
    <li>Come back here, and reload the page.</li>
  </ol>
  <p class="hint">
    The fingerprint must be the one in Skippy’s own Settings, under Devices. If it is not, remove
    the certificate and do not pair.
    {#if fingerprint}<code>{spaced(fingerprint)}</code>{/if}
  </p>
</section>

<style>
  section {
    gap: 0.6rem;
  }

  ol {
    display: grid;
    gap: 0.3rem;
    padding-left: 1.3rem;
    list-style: decimal;
  }

  a {
    color: var(--accent);
    font-weight: 700;
  }

  code {
    display: block;
    margin-top: 0.4rem;
  }
</style>
