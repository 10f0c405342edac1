import { actionCounts, declaredActions } from './brain.ts';
import { sourceOf, type ByteSource } from './byte-source.ts';
import { foreignDialect, ownDialect } from './dialect.ts';
import { detectEra, type Era } from './era.ts';
import { Evidence } from './evidence.ts';
import { lineEndingDamage } from './foreign.ts';
import type { ReadPlan } from './frame-reader.ts';
import { inferActions } from './infer-actions.ts';
import { LIMITS } from './limits.ts';
import type { ImageLayout } from './model.ts';
import { readPreamble, type Preamble } from './preamble.ts';
import { RecordCursor } from './record-cursor.ts';
import { RecordView } from './record.ts';
import { scanRecords, type Scan } from './scan.ts';
import { mapSensors, NO_SENSORS } from './sensors.ts';
import { decodeStamp, type Stamp } from './stamp.ts';
import { judgeTiming, type Timing, type TimingVerdict } from './timing.ts';

/** What one pass over a file's structure finds, and how its frames are to be read. */
export interface Survey {
  readonly preamble: Preamble;
  readonly scan: Scan;
  readonly evidence: Evidence;
  readonly era: Era;
  /** Present if Retake wrote the file. */
  readonly stamp: Stamp | undefined;
  readonly verdict: TimingVerdict;
  /** The header overwrote the action spec, which was then rebuilt from the records. */
  readonly hasInferredActions: boolean;
  readonly plan: ReadPlan;
}

/** `assumedTiming` is the user's word, and counts only where the file gives no evidence. */
export function surveyDemo(source: ByteSource, assumedTiming?: Timing): Survey {
  const preamble = readPreamble(source);
  const { brain } = preamble;
  const stamp = decodeStamp(brain);
  const declared = declaredActions(brain);
  const evidence = new Evidence(declared);
  const scan = scanRecords(source, preamble, (record, previous, offset) => {
    evidence.add(record, previous, offset);
  });
  const textDamage = scan.gaps.length > 0 && lineEndingDamage(source.read(0, LIMITS.preambleBytes));
  if (textDamage) throw textDamage;

  const observer = recordAt(source, evidence.observationKinds.typicalOffset);
  const actor = recordAt(source, evidence.actionKinds.typicalOffset);
  const era = detectEra(brain, observer, evidence);
  const sensorMap = observer
    ? mapSensors(observer, brain, likelyLayout(preamble, era))
    : NO_SENSORS;
  const declaresNothing = declared.continuous + declared.branches.length === 0;
  const hasInferredActions = preamble.overflowBytes > 0 && declaresNothing && actor !== undefined;
  const actions = hasInferredActions ? inferActions(source, preamble, actor) : declared;

  const clues = { preamble, hasTrailer: scan.hasTrailer, era, evidence };
  const verdict = stamp ? stampedTiming(stamp) : withAssumption(judgeTiming(clues), assumedTiming);
  const hasSensorNames = sensorMap.sensors.some(({ name }) => name);
  const plan: ReadPlan = {
    spec: {
      name: brain.brainName || (preamble.header?.name ?? ''),
      sensors: sensorMap.sensors,
      actions,
      actionCounts: actionCounts(actions, actor),
      actionNames: brain.vectorActionDescriptions,
    },
    sensorMap,
    dialect: stamp
      ? ownDialect(stamp.actionScale)
      : foreignDialect(clues, verdict.timing, hasSensorNames),
    runs: scan.runs,
    records: evidence.records,
  };
  return { preamble, scan, evidence, era, stamp, verdict, hasInferredActions, plan };
}

/** For a file that this run wrote. Its records are whole and alike, so the first speaks for all. */
export function surveyWritten(source: ByteSource): Pick<Survey, 'preamble' | 'stamp' | 'plan'> {
  const { recordsStart, header } = readPreamble(source);
  const cursor = new RecordCursor(source);
  cursor.read(recordsStart, new RecordView());
  const { preamble, stamp, plan } = surveyDemo(sourceOf(source.read(0, cursor.end)));
  const runs = [{ start: recordsStart, end: source.size }];
  return { preamble, stamp, plan: { ...plan, runs, records: header!.records } };
}

function recordAt(source: ByteSource, offset: number | undefined): RecordView | undefined {
  const record = new RecordView();
  return offset !== undefined && new RecordCursor(source).read(offset, record) ? record : undefined;
}

function likelyLayout({ brain }: Preamble, era: Era): ImageLayout | undefined {
  const stamped = brain.retakeStamp?.imageLayout;
  if (stamped === 'chw' || stamped === 'hwc') return stamped;
  return era === '0.23 or later' ? undefined : 'hwc';
}

function stampedTiming({ pairing }: Stamp): TimingVerdict {
  return pairing === 'unverified'
    ? { timing: undefined, reason: 'the file that it was made from gave no evidence' }
    : { timing: 'aligned', reason: 'Retake wrote it' };
}

function withAssumption(verdict: TimingVerdict, assumed: Timing | undefined): TimingVerdict {
  return verdict.timing || !assumed ? verdict : { timing: assumed, reason: 'you said so' };
}
