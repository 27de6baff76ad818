<script lang="ts">
  import type { Snippet } from 'svelte';
  import { size } from '../../format';
  import type { ModelInfo } from '../../protocol';
  import Option from './Option.svelte';

  interface Props {
    models: ModelInfo[];
    kind: keyof typeof LABELS;
    chosen: string;
    onchoose: (id: string) => unknown;
    /** Choices that are not in the catalogue. */
    children?: Snippet;
  }

  const { models, kind, chosen, onchoose, children }: Props = $props();

  const LABELS = {
    hearing: 'Hearing model',
    voice: 'Voice',
    language: 'Built-in model',
  };

  const offered = $derived(models.filter((model) => model.kind === kind));
</script>

<div class="field" role="radiogroup" aria-label={LABELS[kind]}>
  {@render children?.()}
  {#each offered as { id, name, note, downloadBytes, installed, fits } (id)}
    <Option
      group={kind}
      title={name}
      {note}
      tag={installed ? 'Downloaded' : size(downloadBytes)}
      warning={fits ? undefined : 'Needs more memory or cores than this computer has.'}
      checked={id === chosen}
      onchoose={() => onchoose(id)}
    />
  {/each}
  {#if offered.some(({ id, installed }) => id === chosen && !installed)}
    <p class="hint">Your choice is downloaded when you go back to Talk.</p>
  {/if}
</div>
