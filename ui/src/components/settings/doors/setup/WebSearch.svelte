<script lang="ts">
  import KeyField from '../../KeyField.svelte';
  import ExactField from '../ExactField.svelte';
  import type { Secrets, ServiceOf } from '../services';
  import Step from './Step.svelte';

  interface Props {
    service: ServiceOf<'braveSearch' | 'searxng'>;
    secrets: Secrets;
  }

  let { service = $bindable(), secrets = $bindable() }: Props = $props();
</script>

<Step>
  {#if service.kind === 'braveSearch'}
    <p>Make a key at brave.com/search/api. What Skippy searches for is sent to Brave.</p>
    <KeyField label="Brave Search key" hint="From Brave" bind:value={secrets.key} />
  {:else}
    <p>In its settings, <code>search.formats</code> must include <code>json</code>.</p>
    <ExactField
      label="Server address"
      inputmode="url"
      placeholder="http://localhost:8888"
      bind:value={service.url}
    />
  {/if}
</Step>
