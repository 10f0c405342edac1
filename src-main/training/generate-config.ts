import { Document, Scalar } from 'yaml';
import type { BehaviorSpec } from '../demo/model.ts';
import { imageSize, withoutTeam } from '../demo/spec.ts';
import type { Method, Trainer } from './trainers.ts';
import { toAscii } from './yaml/scalars.ts';

/** Demos that one behaviour trains on. */
export interface Dataset {
  readonly spec: BehaviorSpec;
  /** Absolute, because the trainer resolves it against its own working folder. */
  readonly demoPath: string;
  readonly steps: number;
  readonly hasRewards: boolean;
}

const BATCH_SIZE = 128;
const BUFFER_SIZE = 2048;
const MAX_STEPS = 500_000;
/** Cloning runs after each policy update. This many batches a round fit a small task early. */
const CLONING_BATCHES = { ppo: 200, poca: 200, sac: 1 } as const;
/** SAC clones once for each of its own updates, which at the same rate would drown it out. */
const CLONING_STRENGTHS = { ppo: 1, poca: 1, sac: 5 } as const;
/** With a reward to follow, cloning fades out so that the agent can outgrow its teacher. */
const CLONING_STEPS = 150_000;

/** Of a smaller image, the default encoder leaves two cells a side or fewer. Plain vectors learn better. */
const MIN_CONVOLVED_SIDE = 36;

/** An `mlagents-learn` config: cloning, a weak GAIL, and the game's reward if it has one. */
export function generateConfig(
  datasets: readonly Dataset[],
  trainer: Trainer,
  method: Method = 'both',
): string {
  const document = new Document(
    {
      behaviors: new Map(
        datasets.map((dataset) => [
          quoted(withoutTeam(dataset.spec.name)),
          behavior(dataset, trainer, method),
        ]),
      ),
    },
    { aliasDuplicateObjects: false },
  );
  document.commentBefore =
    ` Written by Retake for ${trainer.toUpperCase()}. The demos are prepared for that trainer:\n` +
    ' to change trainer_type, export again.';
  return toAscii(document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }));
}

function behavior(
  { spec, demoPath, steps, hasRewards }: Dataset,
  trainer: Trainer,
  method: Method,
): object {
  const network = networkFor(spec);
  // POCA needs the signal that carries group rewards, and every trainer needs some signal.
  const hasExtrinsic = hasRewards || trainer === 'poca' || method === 'bc';
  return {
    trainer_type: trainer,
    max_steps: MAX_STEPS,
    time_horizon: 64,
    summary_freq: 5000,
    hyperparameters:
      trainer === 'sac'
        ? {
            batch_size: BATCH_SIZE,
            buffer_size: 50_000,
            learning_rate: 0.0003,
            init_entcoef: 0.01,
            steps_per_update: 10,
          }
        : { batch_size: BATCH_SIZE, buffer_size: BUFFER_SIZE, learning_rate: 0.0003 },
    network_settings: network,
    reward_signals: {
      ...(hasExtrinsic && { extrinsic: { gamma: 0.99, strength: 1 } }),
      ...(method !== 'bc' && {
        gail: {
          demo_path: quoted(demoPath),
          gamma: 0.99,
          strength: hasRewards ? 0.01 : 0.1,
          use_actions: true,
          network_settings: network,
        },
      }),
    },
    ...(method !== 'gail' && {
      behavioral_cloning: {
        demo_path: quoted(demoPath),
        strength: CLONING_STRENGTHS[trainer],
        steps: hasRewards ? CLONING_STEPS : 0,
        ...cloningSize(steps, CLONING_BATCHES[trainer]),
      },
    }),
  };
}

/** A round of cloning is whole passes over the demo, so a short one needs more and a long one a cap. */
function cloningSize(steps: number, batches: number): object {
  const batchesPerPass = Math.max(1, Math.floor(steps / BATCH_SIZE));
  return {
    num_epoch: Math.ceil(batches / batchesPerPass),
    samples_per_update: batches * BATCH_SIZE,
  };
}

function networkFor(spec: BehaviorSpec): object {
  const sides = spec.sensors
    .flatMap((sensor) => imageSize(sensor) ?? [])
    .flatMap(({ height, width }) => [height, width]);
  const encoder = sides.every((side) => side >= MIN_CONVOLVED_SIDE) ? 'simple' : 'fully_connected';
  return {
    normalize: true,
    hidden_units: 128,
    num_layers: 2,
    ...(sides.length > 0 && { vis_encode_type: encoder }),
  };
}

function quoted(text: string): Scalar<string> {
  return Object.assign(new Scalar(text), { type: Scalar.QUOTE_DOUBLE });
}
