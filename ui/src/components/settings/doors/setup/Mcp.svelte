<script lang="ts">
  import type { People } from '../../../../protocol';
  import TextField from '../../../editors/TextField.svelte';
  import KeyField from '../../KeyField.svelte';
  import ExactField from '../ExactField.svelte';
  import PersonField from '../PersonField.svelte';
  import { wordsOf, type Secrets, type ServiceOf, type Variable } from '../services';
  import Step from './Step.svelte';
  import Variables from './Variables.svelte';

  interface Props {
    people: People;
    /** The tools were classed for that server, so nothing else of it may change. */
    keysOnly: boolean;
    service: ServiceOf<'mcpHttp' | 'mcpProgram'>;
    person: string | null;
    secrets: Secrets;
    variables: Variable[];
  }

  let {
    people,
    keysOnly,
    service = $bindable(),
    person = $bindable(),
    secrets = $bindable(),
    variables = $bindable(),
  }: Props = $props();

  let command = $state('');

  function retype(text: string | undefined): void {
    command = text ?? '';
    if (service.kind === 'mcpProgram') service.command = wordsOf(command);
  }
</script>

{#if !keysOnly}
  <Step>
    {#if service.kind === 'mcpHttp'}
      <p>
        For Home Assistant, turn on its MCP Server integration, and give
        <code>http://homeassistant.local:8123/api/mcp</code> with a long-lived token. Plain HTTP works
        only within the home network.
      </p>
      <ExactField label="Server address" inputmode="url" bind:value={service.url} />
    {:else}
      <p>
        It runs with your account’s rights, so add only a server that you trust. No shell reads the
        command: give whole paths, in quotes if they have spaces.
      </p>
      <ExactField
        label="Command"
        placeholder="uvx mcp-server-time"
        bind:value={() => command, retype}
      />
    {/if}
  </Step>
{/if}
<Step>
  {#if service.kind === 'mcpHttp'}
    <KeyField label="Token" hint="If it needs one" bind:value={secrets.token} />
  {:else}
    <p>
      It gets these environment variables, and none of Skippy’s keys. They are kept like passwords.
    </p>
    <Variables bind:variables />
  {/if}
  {#if keysOnly}<p class="hint">What you leave out is forgotten.</p>{/if}
</Step>
{#if !keysOnly}
  <Step>
    <TextField
      label="What to call it"
      placeholder={service.kind === 'mcpHttp' ? 'Home' : 'Time'}
      bind:value={service.name}
    />
    <PersonField label="Whose server" nobody="The household’s" {people} bind:person />
  </Step>
{/if}
