import type { BehaviorSpec, Sensor } from '../demo/model.ts';
import { describeShapes, layoutOf, specDifferences, withoutTeam } from '../demo/spec.ts';
import { layoutFor, TARGETS, trainersFor, type Target } from '../doctor/target.ts';
import { describeOperation } from '../edit/describe.ts';
import { fitSpec, type SpecFit } from '../edit/fit-spec.ts';
import { toFlag } from '../edit/flags.ts';
import { isPadding } from '../edit/operations.ts';
import { commandLine } from './shell.ts';

/**
 * `misordered` is the quiet one: the trainer compares only shapes, and so takes a demo whose
 * sensors are by their names in another order.
 */
export type MatchVerdict = 'fits' | 'misordered' | 'remappable' | 'needs-padding' | 'unfit';

/** One thing that a trainer compares. A side that lacks it is absent. */
export interface MatchRow {
  readonly label: string;
  readonly demo?: MatchCell | undefined;
  readonly game?: MatchCell | undefined;
  readonly isSame: boolean;
}

export interface MatchCell {
  readonly size: string;
  readonly name?: string;
}

/** A demo's spec beside its game's, with the remap that makes it fit. */
export interface SpecMatch extends SpecFit {
  readonly verdict: MatchVerdict;
  readonly behaviors: { readonly demo: string; readonly game: string };
  readonly rows: readonly MatchRow[];
  /** The operations in words, and the change of image layout if one is needed. */
  readonly remap: readonly string[];
  /** The release whose image layout the game has, if it has images. */
  readonly target?: Target | undefined;
}

/** The behaviour of a game that a demo is meant for: its namesake, or else the likeliest. */
export function counterpartOf(demo: BehaviorSpec, game: readonly BehaviorSpec[]): BehaviorSpec {
  return (
    game.find(({ name }) => withoutTeam(name) === withoutTeam(demo.name)) ??
    game.find((spec) => specDifferences(demo, spec).length === 0) ??
    game[0]!
  );
}

export function matchSpecs(demo: BehaviorSpec, game: BehaviorSpec): SpecMatch {
  const fit = fitSpec(demo, game);
  // A trainer decodes images however they are stored.
  const operations = fit.operations.filter(({ op }) => op !== 'store');
  const [layout, wanted] = [layoutOf(demo), layoutOf(game)];
  const isAccepted = specDifferences(demo, game).length === 0;
  const isMisordered = isAccepted && hasMovedSensor(demo, game);
  const sides = {
    behaviors: { demo: withoutTeam(demo.name), game: withoutTeam(game.name) },
    rows: rowsOf(demo, game),
    target: TARGETS.find((target) => layoutFor(target) === wanted),
  };
  const nothing = { operations: [], remap: [], assumptions: [], obstacles: [] };
  if (isAccepted && !isMisordered) return { ...sides, ...nothing, verdict: 'fits' };
  if (fit.obstacles.length > 0)
    return { ...sides, ...nothing, obstacles: fit.obstacles, verdict: 'unfit' };

  const remap = operations.map(describeOperation);
  if (layout && wanted && layout !== wanted)
    remap.push(`Lay the images out for ${trainersFor(wanted)}`);
  const cost = operations.some(isPadding) ? 'needs-padding' : 'remappable';
  const { behaviors } = sides;
  const assumptions =
    behaviors.demo === behaviors.game
      ? fit.assumptions
      : [
          `Takes "${behaviors.demo}" and "${behaviors.game}" for the same task.`,
          ...fit.assumptions,
        ];
  const verdict = isMisordered ? 'misordered' : cost;
  return { ...sides, ...nothing, operations, remap, assumptions, verdict };
}

/** Writes remapped copies of `paths`. */
export function remapCommand(paths: readonly string[], match: SpecMatch): string | undefined {
  if (match.remap.length === 0) return undefined;
  const flags = match.operations.flatMap(toFlag);
  const target = match.target ? ['--target', match.target] : [];
  const verb = flags.length > 0 ? 'edit' : 'repair';
  return commandLine('retake', verb, ...paths, ...flags, ...target, '--out', 'remapped');
}

function hasMovedSensor(demo: BehaviorSpec, game: BehaviorSpec): boolean {
  return demo.sensors.some(
    ({ name }, index) =>
      name !== '' &&
      name !== game.sensors[index]?.name &&
      game.sensors.some((other) => other.name === name),
  );
}

/** By position, which is how a trainer pairs them. */
function rowsOf(demo: BehaviorSpec, game: BehaviorSpec): MatchRow[] {
  const pairs = (label: string, cellsOf: (spec: BehaviorSpec) => MatchCell[]): MatchRow[] => {
    const [ours, theirs] = [cellsOf(demo), cellsOf(game)];
    return Array.from({ length: Math.max(ours.length, theirs.length) }, (_, index) => ({
      label: label.replace('#', String(index)),
      demo: ours[index],
      game: theirs[index],
      isSame: ours[index]?.size === theirs[index]?.size,
    }));
  };
  const sensorCell = (sensor: Sensor): MatchCell => ({
    size: describeShapes([sensor]),
    name: sensor.name,
  });
  return [
    ...pairs('Sensor #', ({ sensors }) => sensors.map(sensorCell)),
    ...pairs('Continuous actions', ({ actions: { continuous } }) =>
      continuous > 0 ? [{ size: String(continuous) }] : [],
    ),
    ...pairs('Branch #', ({ actions }) => actions.branches.map((size) => ({ size: String(size) }))),
  ];
}
