<!-- @component A time of day, which the settings hold with its seconds. It cannot be left empty. -->
<script lang="ts">
  interface Props {
    label: string;
    time: string;
    onchange: (time: string) => void;
  }

  const { label, time, onchange }: Props = $props();
  const value = $derived(time.slice(0, 5));
</script>

<label class="field">
  <span class="label">{label}</span>
  <input
    class="input"
    type="time"
    required
    {value}
    onchange={({ currentTarget: field }) => field.value && onchange(`${field.value}:00`)}
    onblur={({ currentTarget: field }) => (field.value ||= value)}
  />
</label>
