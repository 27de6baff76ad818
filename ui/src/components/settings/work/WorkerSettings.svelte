<script lang="ts">
  import { AGENTS, nameOf } from '../../../names';
  import type { Agent, Folder, Workplace } from '../../../protocol';
  import type { Preferences } from '../../../state/preferences.svelte';
  import Option from '../Option.svelte';
  import CircleField from './CircleField.svelte';

  const { preferences, workplace }: { preferences: Preferences; workplace: Workplace } = $props();
  const { project, agent, program, longestMinutes } = $derived(workplace);
  // As it is saved, so that a path that is refused stays in the field to be put right.
  const savedPath = $derived(preferences.saved.value?.settings.workplace.project?.path ?? '');

  const NOTES: Record<Agent, string> = {
    builtIn:
      'Skippy’s deep model, under the daily cap. It reads, and edits text files. It runs no command.',
    claudeCode: 'Your own, with its own login. The daily cap does not count it.',
    codex: 'Your own, with its own login. The daily cap does not count it.',
  };

  const id = $props.id();

  function change(part: Partial<Workplace>): void {
    void preferences.change({ workplace: { ...workplace, ...part } });
  }

  function moveTo(path: string): void {
    if (path) change({ project: { path, openTo: project?.openTo ?? 'owner' } });
    else change({ project: null, agent: 'builtIn', program: null });
  }
</script>

<div class="field">
  <label class="field">
    <span class="label">Project folder</span>
    <input
      class="input"
      autocapitalize="none"
      spellcheck="false"
      placeholder="Such as ~/Projects/website"
      aria-describedby={id}
      value={savedPath}
      onchange={(event) => moveTo(event.currentTarget.value.trim())}
    />
  </label>
  <p class="hint" {id}>
    A worker starts here, and can change files nowhere else. Without one, it can only read.
  </p>
  {#if project}<CircleField
      folder={project}
      onchange={(project: Folder) => change({ project })}
    />{/if}
</div>

<div class="field" role="radiogroup" aria-label="Worker">
  {#each AGENTS as { value, name } (value)}
    <Option
      group="worker"
      title={name}
      note={NOTES[value]}
      tag={value !== 'builtIn' && !project ? 'Needs a project folder' : undefined}
      checked={value === agent}
      onchoose={() => change({ agent: value, program: null })}
    />
  {/each}
</div>

{#if agent !== 'builtIn'}
  <div class="reach field" role="note">
    <strong>What {nameOf(AGENTS, agent)} can still reach</strong>
    <p>
      It gets none of Skippy’s keys, but can read the rest of your account’s files, your own keys
      among them. What it reads goes to its maker. It uses your own settings for it, hooks included.
    </p>
    <p>
      A task that changes things can overwrite or delete any file in the project, so keep that in
      version control.
    </p>
    {#if agent === 'codex'}<p>On macOS, Codex can read Skippy’s data folder too.</p>{/if}
  </div>
  <label class="field">
    <span class="label">Path to the program</span>
    <input
      class="input"
      autocapitalize="none"
      spellcheck="false"
      placeholder="Only if {agent === 'codex' ? 'codex' : 'claude'} is not found"
      value={program}
      onchange={(event) => change({ program: event.currentTarget.value.trim() || null })}
    />
  </label>
{/if}

<label class="field">
  <span class="label">Longest task, in minutes</span>
  <input
    class="input"
    type="number"
    inputmode="numeric"
    required
    min="1"
    max="480"
    value={longestMinutes}
    onchange={({ currentTarget: field }) => {
      if (field.reportValidity()) change({ longestMinutes: field.valueAsNumber });
    }}
  />
</label>
<p class="hint">
  A task that is still running then is stopped. To have Skippy restarted if he ever freezes, run
  <code>skippy watchdog install</code> on his computer.
</p>

<style>
  .reach {
    padding: 0.85rem 1rem;
    border-radius: var(--radius);
    background: var(--warm-soft);
    font-size: var(--text-small);
  }
</style>
