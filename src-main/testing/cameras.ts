// Every way in which Unity packs channels into PNGs.
import { randomInt, randomLcg } from 'd3-random';
import { encode } from 'fast-png';
import type { Sensor } from '../demo/model.ts';
import { imageSensor } from '../sandbox/game.ts';

const HEIGHT = 4;
const WIDTH = 5;

function camera(name: string, channels: number, channelMapping: number[] = []): Sensor {
  return { ...imageSensor(name, 0), shape: [channels, HEIGHT, WIDTH], channelMapping };
}

export const CAMERAS: readonly Sensor[] = [
  camera('Colour', 3),
  camera('Grey', 1),
  camera('Grid of five tags', 5),
  camera('Stacked grey', 2, [0, 0, 0, 1, 1, 1]),
  camera('Stacked four channels', 8, [0, 1, 2, 3, -1, -1, 4, 5, 6, 7, -1, -1]),
];

/** One observation of such a camera, with noise in every stored channel. */
export function noisyPngs({ shape, channelMapping }: Sensor, seed: number): Uint8Array {
  const byte = randomInt.source(randomLcg(seed))(256);
  const pngs = Array.from({ length: Math.ceil((channelMapping.length || shape[0]!) / 3) }, () => {
    const data = Uint8Array.from({ length: HEIGHT * WIDTH * 3 }, byte);
    return encode({ width: WIDTH, height: HEIGHT, channels: 3, data });
  });
  return new Uint8Array(Buffer.concat(pngs));
}
