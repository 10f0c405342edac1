<script lang="ts">
  import { palette } from '../../scene/palette.ts';
  import { extentOf } from './bins.ts';

  const COLUMNS = 40;
  const ROWS = 20;
  const CELL = 20;

  const { points }: { points: readonly (readonly number[])[] } = $props();

  function paint(canvas: HTMLCanvasElement): void {
    const [columns = [], rows = []] = [COLUMNS, ROWS].map((cells, axis) => {
      const values = points.map((point) => point[axis] ?? 0);
      const [low, high] = extentOf(values);
      return values.map((value) =>
        Math.round((cells - 1) * (high > low ? (value - low) / (high - low) : 0.5)),
      );
    });
    const counts = new Uint32Array(COLUMNS * ROWS);
    columns.forEach((column, point) => counts[rows[point]! * COLUMNS + column]!++);
    const most = Math.log1p(Math.max(...counts));

    const { accent, line } = palette();
    const context = canvas.getContext('2d')!;
    context.clearRect(0, 0, canvas.width, canvas.height);
    counts.forEach((count, cell) => {
      context.fillStyle = count > 0 ? accent : line;
      context.globalAlpha = count > 0 ? 0.15 + (0.85 * Math.log1p(count)) / most : 0.35;
      context.beginPath();
      context.roundRect(
        (cell % COLUMNS) * CELL,
        (ROWS - 1 - Math.floor(cell / COLUMNS)) * CELL,
        CELL - 2,
        CELL - 2,
        3,
      );
      context.fill();
    });
  }
</script>

<div role="img" aria-label="Map of the states that were visited">
  <canvas width={COLUMNS * CELL} height={ROWS * CELL} {@attach paint}></canvas>
</div>

<style>
  div,
  canvas {
    width: 100%;
    height: 100%;
    object-fit: contain;
  }
</style>
