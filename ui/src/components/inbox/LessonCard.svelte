<script lang="ts">
  import type { Lesson, LessonState, Remark } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import { Task } from '../../state/task.svelte';
  import InboxCard from './InboxCard.svelte';

  const { app, lesson }: { app: App; lesson: Remark<Lesson> } = $props();
  const owner = $derived(app.household.me?.owner);

  const task = new Task();

  function answer(state: LessonState): Promise<void> {
    return task.run(() => app.follow.attempt({ action: 'lesson', id: lesson.id, state }));
  }
</script>

<InboxCard
  heading="Skippy proposes a lesson"
  when={app.clock.name(app.clock.at(lesson.at))}
  text={lesson.text}
  note={owner
    ? 'He follows it only if you accept it.'
    : 'He follows it only if the owner accepts it. They would see these words, and not the conversation.'}
  {task}
>
  {#if owner}
    <button class="button primary" onclick={() => answer('accepted')}>Accept</button>
  {:else}
    <button class="button primary" onclick={() => answer('proposed')}>Pass on to the owner</button>
  {/if}
  <button class="button" onclick={() => answer('declined')}>Decline</button>
</InboxCard>
