<!-- @component For an address or an id, which a phone must not correct. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends Pick<HTMLInputAttributes, 'placeholder' | 'inputmode'> {
    label: string;
    value: string | undefined;
    optional?: boolean;
  }

  let { label, value = $bindable(), optional = false, ...rest }: Props = $props();
</script>

<label class="field">
  <span class="label">{label}</span>
  <input
    class="input"
    autocomplete="off"
    autocapitalize="none"
    spellcheck="false"
    required={!optional}
    pattern=".*\S.*"
    {...rest}
    bind:value
  />
</label>
