<script lang="ts">
  import Step from './Step.svelte';

  let { accepted = $bindable() }: { accepted: boolean } = $props();
</script>

<Step>
  <p>
    Skippy joins a WhatsApp account as a computer would. He can then see all of that account’s
    chats, though he answers only “@skippy” and what follows on from it. With a tag, his model is
    also shown up to 40 earlier messages of that chat, whoever wrote them.
  </p>
</Step>
<Step>
  <p>
    <strong>This is unofficial, and WhatsApp may ban the number for it.</strong>
    Use a number that you could do without. A WhatsApp agent has no such risk.
  </p>
  <label>
    <input type="checkbox" bind:checked={accepted} />
    <span class="label">I accept that the number may be banned</span>
  </label>
</Step>
<Step><p>Connect, and a QR code will show for that phone to scan.</p></Step>

<style>
  strong {
    color: var(--danger);
  }

  label {
    display: flex;
    align-items: center;
    gap: 0.7rem;
    min-height: var(--target);
    cursor: pointer;
  }

  input {
    flex: none;
    width: 1.25rem;
    height: 1.25rem;
  }
</style>
