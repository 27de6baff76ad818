<script lang="ts">
  import type { Approval, Item } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import { Task } from '../../state/task.svelte';
  import InboxCard from './InboxCard.svelte';

  const { app, approval }: { app: App; approval: Item<Approval> } = $props();

  const task = new Task();

  async function answer(action: 'approve' | 'decline'): Promise<void> {
    await task.run(() => app.changes.make(() => app.api.answer(action, approval.id)));
    app.holdings.inbox.changed();
  }
</script>

<InboxCard
  heading="Skippy needs your say"
  when={app.clock.name(app.clock.at(approval.askedAt))}
  text={approval.summary}
  {task}
>
  <button class="button primary" onclick={() => answer('approve')}>Approve</button>
  <button class="button" onclick={() => answer('decline')}>Decline</button>
</InboxCard>
