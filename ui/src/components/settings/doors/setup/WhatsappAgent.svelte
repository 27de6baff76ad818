<script lang="ts">
  import type { People } from '../../../../protocol';
  import KeyField from '../../KeyField.svelte';
  import PersonField from '../PersonField.svelte';
  import type { Secrets } from '../services';
  import Step from './Step.svelte';

  interface Props {
    people: People;
    person: string | null;
    secrets: Secrets;
  }

  let { people, person = $bindable(), secrets = $bindable() }: Props = $props();
</script>

<Step>
  <p>
    This is WhatsApp’s official way, and safe for your number. An agent talks one to one with the
    person who made it, so everybody needs their own, and it cannot join a group.
  </p>
  <PersonField label="Whose agent" {people} bind:person />
</Step>
<Step>
  <p>In WhatsApp on that person’s phone, open Settings, then Agents. Make one and copy its key.</p>
  <KeyField label="Agent’s key" hint="From WhatsApp" bind:value={secrets.key} />
</Step>
