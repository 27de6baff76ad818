<script lang="ts">
  import type { People } from '../../../protocol';
  import { handleOf } from './who';

  interface Props {
    label: string;
    people: People;
    /** What choosing nobody means. Without it, somebody must be chosen. */
    nobody?: string;
    person: string | null;
  }

  let { label, people, nobody, person = $bindable() }: Props = $props();
</script>

<label class="field">
  <span class="label">{label}</span>
  <select
    class="input"
    required={!nobody}
    bind:value={() => person ?? '', (chosen: string) => (person = chosen || null)}
  >
    <option value="">{nobody ?? 'Choose…'}</option>
    {#each people.members as member (member.name)}
      <option value={handleOf(member)}>{member.name || 'You'}</option>
    {/each}
  </select>
</label>
