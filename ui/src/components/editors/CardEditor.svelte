<script lang="ts">
  import { untrack } from 'svelte';
  import { toWhen, written } from '../../days';
  import { edited } from '../../edits';
  import { COLUMNS } from '../../names';
  import type { Card, CardChange, Item, Receipt } from '../../protocol';
  import type { App } from '../../state/app.svelte';
  import AddField from '../shared/AddField.svelte';
  import Choices from '../shared/Choices.svelte';
  import DueFields from './DueFields.svelte';
  import EditSheet from './EditSheet.svelte';
  import TextField from './TextField.svelte';

  const { app, item }: { app: App; item: Item<Card> } = $props();

  const { id, title, notes, column, assignee, due } = untrack(() => item);
  const before = {
    title,
    notes,
    column,
    assignee: assignee?.name ?? 'none',
    due: written(toWhen(due)) || 'none',
  };
  const form = $state({ ...before });
  const change = $derived(edited(form, before));

  const board = $derived(app.holdings.board.value);
  const { comments } = $derived(board?.items.find((card) => card.id === id) ?? item);
  const names = $derived(
    [...(board?.assignees ?? []), assignee]
      .flatMap((actor) => actor?.name ?? [])
      .filter((name, index, all) => all.indexOf(name) === index),
  );

  function write(fields: Omit<CardChange, 'id'>): Promise<Receipt> {
    // Blank notes would be read as no change.
    const emptied = fields.notes?.trim() === '' && { notes: 'none' };
    return app.api.writeCard({ action: 'change', id, ...fields, ...emptied });
  }
</script>

<EditSheet
  {app}
  title="Card"
  save={change && (() => write(change))}
  remove={{ label: 'Delete', write: () => write({ remove: true }) }}
>
  <TextField label="Title" bind:value={form.title} />
  <Choices label="Column" choices={COLUMNS} bind:chosen={form.column} />
  <label class="field">
    <span class="label">Assigned to</span>
    <select class="input" bind:value={form.assignee}>
      <option value="none">Nobody</option>
      {#each names as name (name)}<option>{name}</option>{/each}
    </select>
  </label>
  <DueFields today={app.clock.today} bind:due={form.due} />
  <TextField label="Notes" rows={3} optional bind:value={form.notes} />

  {#snippet more()}
    <section class="stack" aria-label="Comments">
      {#if comments.length > 0}
        <ol class="stack">
          {#each comments as { author, at, text }, index (index)}
            <li>
              <p class="hint"><strong>{author.name}</strong> {app.clock.name(app.clock.at(at))}</p>
              <p class="comment" dir="auto">{text}</p>
            </li>
          {/each}
        </ol>
      {/if}
      <AddField
        label="Add a comment"
        onadd={(comment: string) => app.changes.make(() => write({ comment }))}
      />
    </section>
  {/snippet}
</EditSheet>

<style>
  section {
    padding-top: 1rem;
    border-top: 1px solid var(--line);
  }

  ol {
    gap: 0.6rem;
  }

  strong {
    margin-right: 0.25rem;
    color: var(--fg);
  }

  .comment {
    white-space: pre-wrap;
  }
</style>
