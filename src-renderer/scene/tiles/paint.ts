import { AGENT_COLOUR, categoryColour } from '../colours.ts';
import type { Palette } from '../palette.ts';
import type { Pixels } from './pixels.ts';

/** About how many canvas pixels a drawn tile has along its longer side. */
const TILE_SIZE = 720;

function sized(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  Object.assign(canvas, { width, height });
  return canvas.getContext('2d')!;
}

/** One canvas pixel for each of the sensor's. One channel is grey, and three are RGB. */
export function paintPicture(
  canvas: HTMLCanvasElement,
  { width, height, channels, values }: Pixels,
  first: number,
  count: number,
): void {
  const image = new ImageData(width, height);
  // Custom sensors write any range, which would otherwise show as all white or all black.
  let [low, high] = [0, 1];
  for (const value of values) {
    if (value < low && value > -Infinity) low = value;
    else if (value > high && value < Infinity) high = value;
  }
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let colour = 0; colour < 3; colour++) {
      const value = values[pixel * channels + first + (colour % count)]!;
      image.data[4 * pixel + colour] = (255 * (value - low)) / (high - low);
    }
    image.data[4 * pixel + 3] = 255;
  }
  sized(canvas, width, height).putImageData(image, 0, 0);
}

/** Unity's grid has +x in its top row and +z in its last column. This puts +z up and +x right. */
export function paintGrid(
  canvas: HTMLCanvasElement,
  { width, height, channels, values }: Pixels,
  first: number,
  colours: readonly string[],
  theme: Palette,
): void {
  const cell = Math.ceil(TILE_SIZE / Math.max(width, height));
  const gap = Math.floor(cell / 12);
  const context = sized(canvas, height * cell, width * cell);
  const fill = (row: number, column: number, colour: string, strength: number): void => {
    const [x, y] = [(height - 1 - row) * cell, (width - 1 - column) * cell];
    context.globalAlpha = strength;
    context.fillStyle = colour;
    context.beginPath();
    context.roundRect(x + gap / 2, y + gap / 2, cell - gap, cell - gap, 2 * gap);
    context.fill();
  };
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      fill(row, column, theme.panel, 1);
      colours.forEach((colour, channel) => {
        const value = Math.abs(values[(row * width + column) * channels + first + channel]!);
        if (value > 0) fill(row, column, colour, Math.min(1, 0.2 + 0.8 * value));
      });
    }
  }
  context.globalAlpha = 1;
  context.beginPath();
  context.arc(canvas.width / 2, canvas.height / 2, Math.max(6, 0.32 * cell), 0, 2 * Math.PI);
  Object.assign(context, {
    fillStyle: AGENT_COLOUR,
    strokeStyle: theme.text,
    lineWidth: gap / 2 + 1,
  });
  context.fill();
  context.stroke();
}

/** A row of bars for each stack or entity: blue above zero and orange below. */
export function paintBars(
  canvas: HTMLCanvasElement,
  rows: readonly Float32Array[],
  theme: Palette,
): void {
  const columns = rows[0]?.length ?? 1;
  const width = Math.min(72, TILE_SIZE / columns);
  const height = Math.min(160, Math.max(4, TILE_SIZE / 1.5 / rows.length));
  const context = sized(canvas, TILE_SIZE, rows.length * height);
  context.translate((TILE_SIZE - columns * width) / 2, 0);
  rows.forEach((values, row) => {
    context.fillStyle = theme.panel;
    context.fillRect(0, (row + 0.04) * height, columns * width, 0.92 * height);
    context.fillStyle = theme.line;
    context.fillRect(0, (row + 0.5) * height, columns * width, 1);
    values.forEach((value, column) => {
      // Values of any size fit, and small ones still show.
      const share = value / (Math.abs(value) + 0.5);
      context.fillStyle = categoryColour(value > 0 ? 0 : 1);
      context.fillRect(
        (column + 0.12) * width,
        (row + 0.5) * height,
        0.76 * width,
        -0.46 * share * height,
      );
    });
  });
}
