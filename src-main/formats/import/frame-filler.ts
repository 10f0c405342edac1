import { ChunkBuilder } from '../../demo/chunk-builder.ts';
import { End, Missing, type Chunk, type ObservationColumn } from '../../demo/model.ts';
import { BRIGHTEST, encodePixels } from '../../demo/pixels.ts';
import { maskWidth } from '../../demo/spec.ts';
import type { ImportPlan } from './plan.ts';
import type { Role } from './roles.ts';
import type { SensorColumns } from './sensors.ts';
import type { Row } from './table.ts';
import { Vector } from './vectors.ts';

const ALL_MISSING = Missing.Observation | Missing.Reward;

/** What was earned on the way to a frame. A reward that was never stored is NaN. */
export interface Earnings {
  readonly reward: number;
  readonly groupReward: number;
}

interface SensorReader extends SensorColumns {
  readonly vector: Vector;
}

/** Makes a frame of a row's cells. */
export class FrameFiller {
  readonly builder: ChunkBuilder;
  missingObservations = 0;
  missingRewards = 0;
  readonly #plan: ImportPlan;
  readonly #sensors: readonly SensorReader[];
  readonly #nextSensors: readonly SensorReader[] | undefined;
  readonly #action: Vector;
  readonly #mask: Vector;
  readonly #frame: Chunk & { readonly observations: ObservationColumn[] };
  /** Agents that go by a name get numbers in order of appearance. */
  readonly #agentIds = new Map<unknown, number>();

  constructor(plan: ImportPlan) {
    const { spec, cells, roles } = plan;
    const withVector = (own: SensorColumns): SensorReader => ({
      ...own,
      vector: new Vector(cells, own.columns),
    });
    this.#plan = plan;
    this.builder = new ChunkBuilder(spec);
    this.#sensors = plan.sensors.map(withVector);
    this.#nextSensors = plan.nextSensors?.map(withVector);
    this.#action = new Vector(cells, plan.actionColumns);
    this.#mask = new Vector(cells, roles.get('forbidden_actions') ?? []);
    this.#frame = {
      start: 0,
      length: 1,
      observations: [],
      actions: this.#action.values,
      masks: new Uint8Array(maskWidth(spec.actions)),
      rewards: new Float32Array(1),
      groupRewards: new Float32Array(1),
      groupIds: new Int32Array(1),
      agentIds: new Int32Array(1),
      ends: new Uint8Array(1),
      byModel: new Uint8Array(1),
      missing: new Uint8Array(1),
    };
  }

  /** NaN if the cell is empty, or no column has that role. */
  number(row: Row, role: Role): number {
    const column = this.#plan.roles.get(role)?.[0];
    return column === undefined ? NaN : this.#plan.cells.number(row, column);
  }

  /** A cell that tells one episode or agent from another, whatever it holds. */
  label(row: Row, role: Role): string {
    const column = this.#plan.roles.get(role)?.[0];
    const cell = column === undefined ? undefined : row.cells[column];
    return String((cell as string | number | null | undefined) ?? '').trim();
  }

  /** Returns false if the row has none. The action stays for `add`. */
  readAction(row: Row): boolean {
    return this.#action.read(row);
  }

  /** Adds the frame that a row observed. */
  add(row: Row, earnings: Earnings, end: End): void {
    if (end === End.None) this.#checkChoices(row);
    this.#observe(row, this.#sensors);
    this.#frame.masks.fill(0);
    if (this.#mask.read(row))
      this.#frame.masks.set(this.#mask.values.map((on) => Number(on !== 0)));
    this.#frame.groupIds[0] = this.number(row, 'group_id');
    this.#frame.byModel[0] = Number(this.number(row, 'by_model') > 0);
    this.#frame.agentIds[0] = this.#agentId(this.label(row, 'agent'));
    this.#push(earnings, end, this.number(row, 'stand_ins') & ALL_MISSING);
  }

  /** Adds the final frame of an episode that has no row for it. `row` is its last step. */
  addAfter(row: Row, earnings: Earnings, end: End): void {
    const next = this.#nextSensors;
    const hasNext = next?.some(({ vector }) => vector.read(row));
    if (next && hasNext) this.#observe(row, next);
    this.#frame.masks.fill(0);
    this.#push(earnings, end, hasNext ? 0 : Missing.Observation);
  }

  #observe(row: Row, sensors: readonly SensorReader[]): void {
    sensors.forEach(({ sensor, vector, isBytePicture }, index) => {
      vector.require(row);
      const values = isBytePicture ? vector.values.map((byte) => byte / BRIGHTEST) : vector.values;
      this.#frame.observations[index] =
        sensor.encoding === 'png' ? [encodePixels(sensor, values)] : values;
    });
  }

  #push({ reward, groupReward }: Earnings, end: End, marks: number): void {
    const hasReward = Number.isFinite(Math.fround(reward));
    const missing = marks | (hasReward ? 0 : Missing.Reward);
    this.builder.addFrame(this.#frame, 0);
    this.builder.setRewards(hasReward ? reward : 0, groupReward || 0);
    this.builder.setEnd(end, missing);
    if (missing & Missing.Observation) this.missingObservations++;
    if (missing & Missing.Reward) this.missingRewards++;
  }

  #checkChoices(row: Row): void {
    const { continuous, branches } = this.#plan.spec.actions;
    branches.forEach((size, branch) => {
      const choice = this.#action.values[continuous + branch]!;
      if (Number.isInteger(choice) && choice >= 0 && choice < size) return;
      throw this.#action.fault(
        row,
        continuous + branch,
        `is ${choice}, but its branch has the choices 0 to ${size - 1}`,
        'Correct it, or give the right sizes (--branches).',
      );
    });
  }

  #agentId(label: string): number {
    const id = Number(label);
    if (id === (id | 0)) return id;
    if (!this.#agentIds.has(label)) this.#agentIds.set(label, this.#agentIds.size);
    return this.#agentIds.get(label)!;
  }
}
