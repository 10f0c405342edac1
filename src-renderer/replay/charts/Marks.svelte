<script lang="ts">
  import type { Range, Replay } from '#service';
  import { NEUTRAL_COLOUR } from '../../scene/colours.ts';
  import { episodeAt } from '../playback.svelte.ts';

  const COLOURS = { error: '#ee5d50', warning: '#e6a422', note: NEUTRAL_COLOUR };
  /** Narrower episodes than this are not told apart. */
  const LEAST_EPISODE_PIXELS = 4;

  interface Props {
    replay: Replay;
    range: Range;
    /** Strong marks for the timeline, or faint ones to lie behind charts. */
    isStrong?: boolean;
  }

  const { replay, range, isStrong = false }: Props = $props();
  let width = $state(0);
  let height = $state(0);

  function paint(canvas: HTMLCanvasElement): void {
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const context = canvas.getContext('2d')!;
    context.scale(devicePixelRatio, devicePixelRatio);
    const xOf = (frame: number): number =>
      ((frame - range.start) / (range.end - 1 - range.start)) * width;
    const fill = (
      colour: string,
      opacity: number,
      { start, end }: Range,
      top: number,
      tall = height,
    ): void => {
      Object.assign(context, { fillStyle: colour, globalAlpha: opacity });
      context.fillRect(
        Math.min(xOf(start), width - 2),
        top,
        Math.max(2, xOf(end) - xOf(start)),
        tall,
      );
    };

    const { episodes, findings } = replay;
    const [first, last] = [episodeAt(episodes, range.start), episodeAt(episodes, range.end)];
    for (
      let index = first;
      index <= last && (last - first) * LEAST_EPISODE_PIXELS < width;
      index++
    ) {
      const { start, steps } = episodes[index]!;
      if (index % 2)
        fill(NEUTRAL_COLOUR, isStrong ? 0.25 : 0.08, { start, end: start + steps + 1 }, 0);
    }
    for (const { severity, steps } of findings.toReversed()) {
      for (const stretch of steps.filter(({ start }) => start < range.end)) {
        if (stretch.end <= range.start) continue;
        fill(COLOURS[severity], 1, stretch, isStrong ? height - 4 : 0, isStrong ? 4 : 2);
        if (severity !== 'note') fill(COLOURS[severity], 0.1, stretch, 0);
      }
    }
  }
</script>

<canvas aria-hidden="true" bind:clientWidth={width} bind:clientHeight={height} {@attach paint}
></canvas>

<style>
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    border-radius: inherit;
  }
</style>
