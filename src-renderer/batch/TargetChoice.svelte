<script lang="ts">
  import { app } from '../app/app.svelte.ts';
  import Choice from '../ui/Choice.svelte';

  const TARGETS = [
    { value: '1.1', title: '1.0 or later', detail: 'Unity package 3.0 on; release 21 on' },
    { value: '0.30', title: '0.30 or before', detail: 'Unity package 2.x; release 20 or before' },
  ] as const;
</script>

<Choice
  label="Which ML-Agents do you train with?"
  options={TARGETS}
  value={app.settings?.target}
  onchange={(target) => app.attempt(app.updateSettings({ target }))}
/>
