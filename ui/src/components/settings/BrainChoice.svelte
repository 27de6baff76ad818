<script lang="ts">
  import Option from './Option.svelte';

  let { onServer = $bindable() }: { onServer: boolean } = $props();
</script>

<div class="field" role="radiogroup" aria-label="Where Skippy thinks">
  <Option
    group="brain"
    title="The built-in model"
    note="A starter. It is free and private, but small: it chats, and often gets facts wrong."
    checked={!onServer}
    onchoose={() => (onServer = false)}
  />
  <Option
    group="brain"
    title="A model server or key"
    note="Better answers from a larger model, at home or hosted. The conversation’s text is sent to it."
    checked={onServer}
    onchoose={() => (onServer = true)}
  />
</div>
