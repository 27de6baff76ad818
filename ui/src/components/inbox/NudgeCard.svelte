<!-- @component What Skippy would say: a preview, or a nudge that is held for a tap. -->
<script lang="ts">
  import type { Nudge, Remark } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import { Task } from '../../state/task.svelte';
  import CallRating from './CallRating.svelte';
  import InboxCard from './InboxCard.svelte';

  interface Props {
    app: App;
    nudge: Remark<Nudge>;
    onrate: (right: boolean) => unknown;
  }

  const { app, nudge, onrate }: Props = $props();
  const held = $derived(nudge.state === 'held');

  const task = new Task();

  function answer(action: 'send' | 'withdraw'): Promise<void> {
    return task.run(() => app.follow.attempt({ action, id: nudge.id }));
  }
</script>

<InboxCard
  heading={held ? 'Skippy would like to say' : 'Preview, not sent'}
  when={app.clock.name(app.clock.at(nudge.at))}
  text={nudge.text ?? ''}
  note="In “{nudge.title}”, about: {nudge.owed}"
  {task}
>
  {#if held}
    <div class="row">
      <button class="button primary" onclick={() => answer('send')}>Send</button>
      <button class="button" onclick={() => answer('withdraw')}>Dismiss</button>
    </div>
  {/if}
  <CallRating right={nudge.right} {onrate} />
</InboxCard>

<style>
  .row {
    flex: auto;
  }
</style>
