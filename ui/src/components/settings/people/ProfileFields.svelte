<script lang="ts">
  import type { People, Profile } from '../../../protocol';
  import type { Household } from '../../../state/household.svelte';
  import FailureNote from '../../shared/FailureNote.svelte';
  import Option from '../Option.svelte';
  import { languages } from './languages';

  const { household, people }: { household: Household; people: People } = $props();
  const { me, personas } = $derived(people);

  const ZONES = Intl.supportedValuesOf('timeZone');
  const LANGUAGES = languages();

  // A choice shows at once, and goes back to what is saved when the people are next read.
  let zone = $derived(me.zone ?? '');
  let language = $derived(me.language ?? '');
  let persona = $derived(me.persona);

  function change(profile: Profile): void {
    zone = profile.zone ?? zone;
    language = profile.language ?? language;
    persona = profile.persona ?? persona;
    void household.change(profile);
  }
</script>

<label class="field">
  <span class="label">What Skippy calls you</span>
  <input
    class="input"
    autocomplete="given-name"
    value={me.name}
    onchange={(event) => change({ name: event.currentTarget.value.trim() })}
  />
</label>

<label class="field">
  <span class="label">Time zone</span>
  <select class="input" bind:value={() => zone, (zone: string) => change({ zone })}>
    <option value="">
      Same as the computer{!me.zone && me.zoneInUse ? ` (${me.zoneInUse})` : ''}
    </option>
    {#if zone && !ZONES.includes(zone)}<option>{zone}</option>{/if}
    {#each ZONES as name (name)}<option value={name}>{name.replaceAll('_', ' ')}</option>{/each}
  </select>
</label>

<div class="field">
  <label class="field">
    <span class="label">Language</span>
    <select class="input" bind:value={() => language, (language: string) => change({ language })}>
      <option value="">No preference</option>
      {#if language && !LANGUAGES.some(({ value }) => value === language)}
        <option>{language}</option>
      {/if}
      {#each LANGUAGES as { value, name } (value)}<option {value}>{name}</option>{/each}
    </select>
  </label>
  <p class="hint">Skippy writes in it. With a voice on this computer, a call stays in English.</p>
</div>

<div class="field" role="radiogroup" aria-label="Whom you talk to">
  <span class="label" aria-hidden="true">Whom you talk to</span>
  {#each personas as { id, name, personal } (id)}
    <Option
      group="persona"
      title={name}
      note={personal
        ? 'Knows your conversations, your lists and what the household shares.'
        : 'For work. Keeps a separate record, and knows nothing of home.'}
      checked={id === persona}
      onchoose={() => change({ persona: id })}
    />
  {/each}
</div>

{#if household.saving.failure}<FailureNote failure={household.saving.failure} />{/if}
