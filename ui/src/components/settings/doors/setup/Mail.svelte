<script lang="ts">
  import type { People } from '../../../../protocol';
  import KeyField from '../../KeyField.svelte';
  import ExactField from '../ExactField.svelte';
  import PersonField from '../PersonField.svelte';
  import type { Secrets, ServiceOf } from '../services';
  import Step from './Step.svelte';

  interface Props {
    people: People;
    service: ServiceOf<'mail'>;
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
  <PersonField label="Whose mailbox" nobody="Skippy’s own" {people} bind:person />
  <p class="hint">
    {#if person === null}
      Make him a Gmail account of his own. He answers all mail that the household sends to it.
    {:else}
      He answers only mail with “@skippy” in its subject or its new text, sent mail too.
    {/if}
  </p>
  <ExactField
    label="Mail address"
    inputmode="email"
    placeholder="name@gmail.com"
    bind:value={service.address}
  />
</Step>
<Step>
  <p>
    Turn on 2-Step Verification for that Google account. Then make an app password at
    <code>myaccount.google.com/<wbr />apppasswords</code>.
  </p>
  <KeyField label="App password" hint="Not the usual password" bind:value={secrets.password} />
  <details>
    <summary class="hint">Not Gmail?</summary>
    <div class="stack">
      <ExactField
        label="IMAP server"
        optional
        inputmode="url"
        placeholder="imaps://imap.gmail.com:993"
        bind:value={service.imap}
      />
      <ExactField
        label="SMTP server"
        optional
        inputmode="url"
        placeholder="smtps://smtp.gmail.com:465"
        bind:value={service.smtp}
      />
      <ExactField
        label="Server that checks senders"
        optional
        inputmode="url"
        placeholder="mx.google.com"
        bind:value={service.authenticator}
      />
      <p class="hint">
        For STARTTLS, begin the SMTP server with <code>smtp://</code>. The server that checks
        senders is the first name in the top <code>Authentication-Results</code> header of a mail that
        this mailbox received. Skippy believes no other.
      </p>
    </div>
  </details>
</Step>

<style>
  summary {
    padding-block: 0.5rem;
    font-weight: 700;
    cursor: pointer;
  }
</style>
