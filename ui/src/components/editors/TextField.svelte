<script lang="ts">
  interface Props {
    label: string;
    value: string;
    optional?: boolean;
    /** More than one makes room for paragraphs. */
    rows?: number;
    placeholder?: string;
  }

  let { label, value = $bindable(), optional = false, rows = 1, placeholder }: Props = $props();
</script>

<label class="field">
  <span class="label">{label}</span>
  {#if rows > 1}
    <textarea class="input" dir="auto" required={!optional} {rows} {placeholder} bind:value
    ></textarea>
  {:else}
    <input class="input" dir="auto" required={!optional} {placeholder} bind:value />
  {/if}
</label>
