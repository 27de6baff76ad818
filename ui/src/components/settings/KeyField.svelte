<!-- @component A key is typed in, and never shown again. -->
<script lang="ts">
  interface Props {
    label: string;
    /** Shown while there is no key: where to get one. */
    hint: string;
    stored?: boolean;
    value: string;
    oninput?: () => void;
  }

  let { label, hint, stored = false, value = $bindable(), oninput }: Props = $props();
</script>

<label class="field">
  <span class="label">{label}</span>
  <input
    class="input"
    type="password"
    autocomplete="off"
    placeholder={stored ? 'Saved. Type here to replace it.' : hint}
    bind:value
    {oninput}
  />
</label>
