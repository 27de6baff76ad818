<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Square from '@lucide/svelte/icons/square';
  import { MediaQuery } from 'svelte/reactivity';
  import type { Composer } from '../../state/composer.svelte';
  import AttachButton from './AttachButton.svelte';
  import AttachmentList from './AttachmentList.svelte';

  interface Props {
    composer: Composer;
    assistant: string;
    onsend: () => void;
  }

  const { composer, assistant, onsend }: Props = $props();

  /** What Safari reports, in place of `isComposing`, for the Enter that ends a composition. */
  const COMPOSING_KEY_CODE = 229;

  const touched = new MediaQuery('pointer: coarse');
  const { blank, attachments } = $derived(composer);
  let field: HTMLTextAreaElement;

  function onkeydown(event: KeyboardEvent): void {
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (event.isComposing || event.keyCode === COMPOSING_KEY_CODE) return;
    if (event.key === 'Escape') composer.stop();
    if (event.key === 'Enter' && !event.shiftKey) {
      event.preventDefault();
      onsend();
    }
  }

  function onpaste(event: ClipboardEvent): void {
    const { files = [], types = [] } = event.clipboardData ?? {};
    // An office program puts a picture of the copied words beside them.
    if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return;
    event.preventDefault();
    attachments.add(files);
  }

  function press(): void {
    if (blank) composer.stop();
    else onsend();
    field.focus();
  }
</script>

{#if attachments.all.length > 0}<AttachmentList {attachments} />{/if}
<div class="composer">
  <AttachButton onpick={(files: File[]) => attachments.add(files)} />
  <div class="grow" data-text={composer.draft}>
    <textarea
      data-testid="composer"
      aria-label="Message to {assistant}"
      placeholder="Or type to {assistant}"
      rows="1"
      dir="auto"
      enterkeyhint="send"
      bind:this={field}
      bind:value={composer.draft}
      {onkeydown}
      {onpaste}></textarea>
  </div>
  {#if touched.current}<AttachButton
      camera
      onpick={(files: File[]) => attachments.add(files)}
    />{/if}
  {#if composer.replying && blank}
    <button class="button primary icon" aria-label="Stop the reply" onclick={press}>
      <Square size={14} fill="currentColor" />
    </button>
  {:else}
    <button
      class={['button icon', blank ? 'quiet' : 'primary']}
      aria-label="Send"
      disabled={blank || attachments.failed}
      onclick={press}
    >
      <ArrowUp size={20} />
    </button>
  {/if}
</div>

<style>
  .composer {
    display: flex;
    align-items: end;
    padding: 0.25rem;
    border: 1px solid var(--line);
    border-radius: 1.65rem;
    background: var(--surface);
    box-shadow: var(--shadow);
  }

  .composer:has(textarea:focus) {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }

  /* An unseen copy of the text gives the field its height. */
  .grow {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
  }

  .grow::after {
    content: attr(data-text) ' ';
    overflow: hidden;
    visibility: hidden;
    white-space: pre-wrap;
  }

  .grow::after,
  textarea {
    grid-area: 1 / 1;
    max-height: 24vh;
    padding: 0.625rem 0.25rem;
    line-height: 1.5rem;
  }

  textarea {
    border: 0;
    outline: none;
    background: none;
    resize: none;
  }
</style>
