<script lang="ts">
  import type { People } from '../../../../protocol';
  import KeyField from '../../KeyField.svelte';
  import ExactField from '../ExactField.svelte';
  import PersonField from '../PersonField.svelte';
  import type { Secrets, ServiceOf } from '../services';
  import Step from './Step.svelte';

  interface Props {
    people: People;
    service: ServiceOf<'googleCalendar'>;
    person: string | null;
    secrets: Secrets;
  }

  let {
    people,
    service = $bindable(),
    person = $bindable(),
    secrets = $bindable(),
  }: Props = $props();
</script>

<Step>
  <p>At <code>console.cloud.google.com</code>, make a project and enable the CalDAV API in it.</p>
</Step>
<Step>
  <p>
    Fill in its OAuth consent screen, and publish it. Google signs an app out after 7 days if it is
    left in Testing.
  </p>
</Step>
<Step>
  <p>Under Credentials, create an OAuth client of the type Desktop app.</p>
  <ExactField
    label="Client ID"
    placeholder="….apps.googleusercontent.com"
    bind:value={service.clientId}
  />
  <KeyField label="Client secret" hint="Shown with the ID" bind:value={secrets.clientSecret} />
</Step>
<Step>
  <p>
    An account’s main calendar has the account’s address for its ID. Any other’s is in its settings,
    under Integrate calendar.
  </p>
  <ExactField
    label="Calendar ID"
    inputmode="email"
    placeholder="name@gmail.com"
    bind:value={service.calendar}
  />
  <PersonField label="Whose calendar" nobody="The family’s" {people} bind:person />
</Step>
<Step>
  <p>Connect, and a sign-in link will show. Open it in a browser on Skippy’s own computer.</p>
</Step>
