<script lang="ts">
  import KeyField from '../../KeyField.svelte';
  import CopyField from '../CopyField.svelte';
  import type { Secrets } from '../services';
  import { MANIFEST } from './manifest';
  import Step from './Step.svelte';

  let { secrets = $bindable() }: { secrets: Secrets } = $props();
</script>

<Step>
  <p>
    At <code>api.slack.com/apps</code>, choose Create New App, then From a manifest. Pick your
    workspace and paste this in.
  </p>
  <CopyField label="App manifest" rows={6} text={JSON.stringify(MANIFEST, null, 2)} />
</Step>
<Step>
  <p>
    Under Basic Information, find App-Level Tokens and generate one with the scope
    <code>connections:write</code>.
  </p>
  <KeyField label="App-level token" hint="xapp-…" bind:value={secrets.appToken} />
</Step>
<Step>
  <p>Under Install App, install it to your workspace. Slack then shows its bot token.</p>
  <KeyField label="Bot token" hint="xoxb-…" bind:value={secrets.botToken} />
</Step>
<Step>
  <p>
    Connect, then send Skippy a direct message. You will show up on this page as a stranger, and can
    say who you are.
  </p>
</Step>
