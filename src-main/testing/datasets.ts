// Play of every kind that a dataset must hold.
import { End, Missing, type BehaviorSpec, type Recording, type Sensor } from '../demo/model.ts';
import { decodePixels } from '../demo/pixels.ts';
import { maskWidth, withLayout } from '../demo/spec.ts';
import { imageSensor, vectorSensor } from '../sandbox/game.ts';
import { CAMERAS, noisyPngs } from './cameras.ts';
import { healthyPlay, specOf, toRecording, writeDemo, type PlainEpisode } from './episodes.ts';

export interface Play {
  readonly spec: BehaviorSpec;
  readonly episodes: readonly PlainEpisode[];
}

const ENDS = [End.Terminated, End.Truncated, End.CutOff];

/** Its episodes end in each of the three ways, and a cut-off one lacks its last frame's values. */
export function playOf(name: string, plain: BehaviorSpec, lengths = [3, 9, 2, 8]): Play {
  const spec = { ...plain, name: `${name}?team=0` };
  let seed = 0;
  const episodes = healthyPlay(spec, lengths).map(({ frames }, episode) => {
    const end = ENDS[episode % ENDS.length]!;
    return {
      end,
      frames: frames.map(({ observations, action, reward }) => ({
        observations: spec.sensors.map((sensor, index) =>
          CAMERAS.includes(sensor) ? noisyPngs(sensor, ++seed) : observations[index]!,
        ),
        reward: Math.fround(reward / 3),
        ...(action && { action }),
        ...(!action &&
          end === End.CutOff && { reward: 0, missing: Missing.Observation | Missing.Reward }),
      })),
    };
  });
  return { spec, episodes };
}

function withMasks({ spec, episodes }: Play): Play {
  // The play never takes the first choice of a branch of three or more.
  const mask = Array.from({ length: maskWidth(spec.actions) }, (_, index) => Number(index === 0));
  return {
    spec,
    episodes: episodes.map(({ end, frames }) => ({
      end,
      frames: frames.map((frame, index) => (index % 2 ? { ...frame, mask } : frame)),
    })),
  };
}

/** A model plays the first `steps` of each episode. */
export function withModelSteps({ spec, episodes }: Play, steps: number): Play {
  return {
    spec,
    episodes: episodes.map(({ end, frames }) => ({
      end,
      frames: frames.map((frame, step) =>
        frame.action && step < steps ? { ...frame, byModel: true } : frame,
      ),
    })),
  };
}

const [colour, grey] = CAMERAS as [Sensor, Sensor];
const table = { ...vectorSensor(0, 'Table'), shape: [2, 3], dimensionProperties: [1, 1] };

/** By the name that each gets as a dataset. */
export const PLAYS = {
  // Its second episode is longer than a chunk.
  Vector: playOf('Vector', specOf({ continuous: 2 }), [3, 5000, 1, 7]),
  Image: playOf('Image', specOf({ branches: [4] }, [colour])),
  Grey: playOf('Grey', specOf({ branches: [3, 2] }, [grey])),
  // Large enough for Minari to take it for a JPEG, unless it is told otherwise.
  ChannelsLast: playOf(
    'ChannelsLast',
    withLayout(specOf({ continuous: 1 }, [imageSensor('Eye', 32)]), 'hwc'),
    [2, 3],
  ),
  Hybrid: withMasks(
    playOf(
      'Hybrid',
      specOf({ continuous: 2, branches: [3, 2] }, [...CAMERAS, table, vectorSensor(3)]),
    ),
  ),
} satisfies Record<string, Play>;

/** As files for `temporaryFolder`. */
export function demosOf(plays: Readonly<Record<string, Play>>): Record<string, Uint8Array> {
  return Object.fromEntries(
    Object.entries(plays).map(([name, { spec, episodes }]) => [
      `demos/${name}.demo`,
      writeDemo(toRecording(spec, episodes, 1000)),
    ]),
  );
}

/** Gives each episode an agent of its own, in a group that earns as much as the agent. */
export function inTeams({ spec, chunks }: Recording): Recording {
  let agent = 1;
  return {
    spec,
    chunks: [...chunks].map((chunk) => ({
      ...chunk,
      agentIds: Int32Array.from(chunk.ends, (end) => (end === End.None ? agent : agent++)),
      groupIds: chunk.groupIds.map(() => 7),
      groupRewards: chunk.rewards,
    })),
  };
}

/** A frame's values for each sensor, as the official loader gives them. */
export function valuesOf(
  { sensors }: BehaviorSpec,
  observations: readonly (readonly number[] | Uint8Array)[],
): number[][] {
  return observations.map((one, index) => [
    ...(one instanceof Uint8Array ? decodePixels(sensors[index]!, one) : one),
  ]);
}
