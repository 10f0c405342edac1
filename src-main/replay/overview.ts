import type { ByteSource } from '../demo/byte-source.ts';
import { EpisodeList, type Episode } from '../demo/episodes.ts';
import { FrameReader } from '../demo/frame-reader.ts';
import { groupBy } from '../demo/group-by.ts';
import { End, type BehaviorSpec, type Chunk } from '../demo/model.ts';
import { actionWidth, behaviorKey, stateSensors } from '../demo/spec.ts';
import { surveyDemo } from '../demo/survey.ts';
import { principalAxes, project } from './principal-axes.ts';
import { STATE_VALUES, statesOf, stateWidth } from './states.ts';

/** From -1 to 1. Odd, so that 0 is the middle of one. */
const CONTINUOUS_BINS = 21;
const MAX_CHOICES = 64;
const MAX_STATES = 12_000;

/** How often an action fell in each bin or choice, and how often in none. */
export interface ActionTally {
  readonly counts: number[];
  outside: number;
}

/** What one file adds to an overview. */
export interface Profile {
  readonly spec: BehaviorSpec;
  readonly episodes: readonly Episode[];
  readonly actions: readonly ActionTally[];
  readonly states: readonly Float32Array[];
}

export interface BehaviorOverview extends Omit<Profile, 'states'> {
  readonly files: number;
  /** A sample of the states, along their first two principal components. */
  readonly coverage: { readonly points: readonly (readonly number[])[]; readonly share: number };
}

/** `share` is the part of the overview's sample of states that this file may fill. */
export function profileDemo(source: ByteSource, share: number): Profile {
  const { plan } = surveyDemo(source);
  const { spec } = plan;
  const { continuous } = spec.actionCounts;
  const actions = Array.from({ length: actionWidth(spec) }, (_, index): ActionTally => {
    const bins =
      index < continuous ? CONTINUOUS_BINS : (spec.actions.branches[index - continuous] ?? 0);
    return { counts: new Array<number>(Math.min(bins, MAX_CHOICES)).fill(0), outside: 0 };
  });
  const hasVectors = stateSensors(spec).length > 0;
  const sensors = hasVectors ? stateSensors(spec) : [...spec.sensors.keys()];
  const room = share * Math.min(MAX_STATES, (4 * STATE_VALUES) / stateWidth(spec, sensors));
  const every = Math.ceil(plan.records / room);

  const list = new EpisodeList();
  const states: Float32Array[] = [];
  for (const chunk of new FrameReader(source, plan)) {
    list.observe(chunk);
    tally(chunk, actions, continuous);
    states.push(...statesOf(spec, chunk, sensors, every));
  }
  return { spec, episodes: [...list], actions, states };
}

function tally({ length, ends, actions }: Chunk, tallies: ActionTally[], continuous: number): void {
  tallies.forEach((one, index) => {
    for (let row = 0; row < length; row++) {
      if (ends[row] !== End.None) continue;
      const value = actions[row * tallies.length + index]!;
      const isInRange = index >= continuous || Math.abs(value) <= 1;
      const bin =
        index < continuous ? Math.round(((value + 1) / 2) * (CONTINUOUS_BINS - 1)) : value;
      if (isInRange && bin in one.counts) one.counts[bin]!++;
      else one.outside++;
    }
  });
}

/** One overview for each behaviour, the one with the most files first. */
export function combine(profiles: readonly Profile[]): BehaviorOverview[] {
  const groups = groupBy(profiles, ({ spec }) => [behaviorKey(spec), actionWidth(spec)].join());
  return groups
    .map((group): BehaviorOverview => {
      const { spec, actions } = group[0]!;
      const sum = (count: (profile: Profile) => number): number =>
        group.reduce((total, profile) => total + count(profile), 0);
      const states = group
        .flatMap((profile) => profile.states)
        .filter((state) => state.every(Number.isFinite));
      const axes = principalAxes(states, 2);
      return {
        spec,
        files: group.length,
        episodes: group.flatMap(({ episodes }) => episodes),
        actions: actions.map(({ counts }, index) => ({
          counts: counts.map((_, bin) =>
            sum((profile) => profile.actions[index]!.counts[bin] ?? 0),
          ),
          outside: sum((profile) => profile.actions[index]!.outside),
        })),
        coverage: {
          points:
            axes.length > 0 ? states.map((state) => axes.map((axis) => project(state, axis))) : [],
          share: axes.reduce((total, { share }) => total + share, 0),
        },
      };
    })
    .sort((a, b) => b.files - a.files);
}
