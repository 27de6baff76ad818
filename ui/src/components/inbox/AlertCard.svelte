<script lang="ts">
  import type { Alert } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import { Task } from '../../state/task.svelte';
  import InboxCard from './InboxCard.svelte';

  const { app, alert, snoozable }: { app: App; alert: Alert; snoozable: boolean } = $props();

  const task = new Task();

  async function dismiss(): Promise<void> {
    await app.api.dismiss(alert.id);
    app.holdings.inbox.changed();
  }

  async function snooze(): Promise<void> {
    const { text } = alert;
    await app.changes.make(() =>
      app.api.writeReminder({ action: 'add', text, at: 'in 10 minutes' }),
    );
    await dismiss();
  }
</script>

<InboxCard
  heading={alert.heading}
  when={app.clock.name(app.clock.at(alert.due))}
  text={alert.text}
  {task}
>
  <button class="button primary" onclick={() => task.run(dismiss)}>Got it</button>
  {#if snoozable}
    <button class="button" onclick={() => task.run(snooze)}>Again in 10 minutes</button>
  {/if}
</InboxCard>
