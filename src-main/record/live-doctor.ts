import type { BehaviorSpec, Chunk } from '../demo/model.ts';
import { DataDoctor, SENSOR_CHECKS } from '../doctor/data-doctor.ts';
import { toFinding, type Finding } from '../doctor/finding.ts';

/** Runs the checks on sensors while the game is played, when there is still time to mend them. */
export class LiveDoctor {
  readonly #patients = new Map<number, { doctor: DataDoctor; frames: number }>();

  observe(behavior: number, spec: BehaviorSpec, chunk: Chunk): void {
    const patient = this.#patients.get(behavior) ?? {
      doctor: new DataDoctor(spec, SENSOR_CHECKS),
      frames: 0,
    };
    this.#patients.set(behavior, patient);
    patient.doctor.observe({ ...chunk, start: patient.frames });
    patient.frames += chunk.length;
  }

  /** Without their steps, which are not yet positions in any file. */
  findings(): Finding[] {
    return [...this.#patients.values()]
      .flatMap(({ doctor }) => doctor.conclude())
      .map(({ code, severity, message }) => toFinding({ code, severity, message }));
  }
}
