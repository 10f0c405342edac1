// Stores play as each release of Unity's recorder did, through the generated encoders and not
// Retake's writer, so that the two cannot share a mistake.
import { encodeBrain } from '../demo/brain.ts';
import { HEADER_BYTES } from '../demo/header.ts';
import { proto } from '../demo/messages.ts';
import { End, type BehaviorSpec } from '../demo/model.ts';
import { declareSensor } from '../demo/record-encoder.ts';
import { withoutTeam } from '../demo/spec.ts';
import type { PlainEpisode, PlainFrame } from './episodes.ts';

export const RELEASES = [
  '0.8',
  '0.10',
  '0.11',
  '0.12',
  '0.13',
  '0.14.0',
  '0.15',
  '0.16',
  '0.20',
  '1.1',
] as const;
export type Release = (typeof RELEASES)[number];

export interface StoredRecord extends Pick<PlainFrame, 'observations' | 'reward' | 'mask'> {
  readonly action: readonly number[];
  readonly end: End;
  readonly id: number;
}

export interface StoreOptions {
  readonly release?: Release;
  readonly name?: string;
  /** `crashed` leaves the header unfilled; `scripted` fills it but, like Python, adds no trailer. */
  readonly closing?: 'closed' | 'crashed' | 'scripted';
  readonly header?: proto.DemonstrationMetaProto.$Properties;
  /** Changes the records before they are stored. */
  readonly tamper?: (records: StoredRecord[]) => StoredRecord[];
}

const INSTANCE_ID = -4242;
const isBefore = (release: Release, other: Release): boolean =>
  RELEASES.indexOf(release) < RELEASES.indexOf(other);

/** The records that a release wrote for this play. A cut-off episode gets no done record. */
function lateRecords(episodes: readonly PlainEpisode[], release: Release): StoredRecord[] {
  const records: StoredRecord[] = [];
  const sharesDone = isBefore(release, '0.14.0');
  let carried: Pick<StoredRecord, 'reward' | 'action' | 'end'> | undefined;
  episodes.forEach(({ frames, end }, index) => {
    const id = sharesDone ? INSTANCE_ID : isBefore(release, '0.16') ? index : 0;
    const zeros = frames[0]!.action!.map(() => 0);
    frames.forEach((frame, step) => {
      const record: StoredRecord = {
        ...frame,
        id,
        end: End.None,
        action: frames[step - 1]?.action ?? zeros,
      };
      if (step < frames.length - 1 || end === End.CutOff) {
        records.push({ ...record, ...carried });
        carried = undefined;
      } else if (sharesDone) {
        carried = { reward: frame.reward, end, action: release === '0.8' ? zeros : record.action };
      } else if (release !== '0.14.0') {
        const previous = records.at(-1)!;
        const cleared = frame.observations.map((values) =>
          values instanceof Uint8Array ? values : values.map(() => 0),
        );
        const observations =
          release === '0.15'
            ? previous.observations
            : release === '1.1'
              ? frame.observations
              : cleared;
        records.push({
          ...record,
          end,
          observations,
          action: release === '0.16' ? previous.action : record.action,
        });
      }
    });
  });
  return records;
}

export function storeAsUnity(
  spec: BehaviorSpec,
  episodes: readonly PlainEpisode[],
  options: StoreOptions = {},
): Uint8Array {
  return Buffer.concat(storedParts(spec, episodes, options));
}

/** The file in parts: header and brain parameters, each record, then the trailer. */
export function storedParts(
  spec: BehaviorSpec,
  episodes: readonly PlainEpisode[],
  options: StoreOptions = {},
): Uint8Array[] {
  const {
    release = '1.1',
    name = 'Test',
    closing = 'closed',
    tamper = (records: StoredRecord[]) => records,
  } = options;
  const records = tamper(lateRecords(episodes, release));
  const numberEpisodes = records.filter(({ end }) => end !== End.None).length + 1;
  const meanReward = records.reduce((sum, { reward }) => sum + reward, 0) / numberEpisodes;
  const opening = { apiVersion: 1, demonstrationName: name };
  const meta = { ...opening, numberSteps: records.length, numberEpisodes, meanReward };

  const brain = proto.BrainParametersProto.encodeDelimited(brainOf(spec, release)).finish();
  const header = (fields: proto.DemonstrationMetaProto.$Properties): Uint8Array =>
    proto.DemonstrationMetaProto.encodeDelimited(fields).finish();
  // In Unity's order, so that whichever is too long overwrites the other.
  const preamble = Buffer.alloc(HEADER_BYTES + brain.length);
  preamble.set(header(opening));
  preamble.set(brain, HEADER_BYTES);
  if (closing !== 'crashed') preamble.set(header({ ...meta, ...options.header }));
  const trailer =
    closing === 'closed' ? proto.DemonstrationMetaProto.encode(meta).finish() : new Uint8Array();
  return [preamble, ...records.map((record) => encodeRecord(spec, record, release)), trailer];
}

function brainOf(spec: BehaviorSpec, release: Release): proto.BrainParametersProto.$Properties {
  const brain = encodeBrain({
    ...spec,
    name: isBefore(release, '0.13') ? withoutTeam(spec.name) : spec.name,
  });
  if (release === '1.1') return brain;
  if (!isBefore(release, '0.12')) return { ...brain, actionSpec: undefined };
  const cameras =
    release === '0.11' ? [] : spec.sensors.filter(({ encoding }) => encoding === 'png');
  return {
    ...brain,
    actionSpec: undefined,
    vectorObservationSize: spec.sensors.find(({ encoding }) => encoding === 'floats')?.shape[0],
    numStackedVectorObservations: 1,
    cameraResolutions: cameras.map(({ shape: [height, width, channels] }) => ({
      height,
      width,
      grayScale: channels === 1,
    })),
  };
}

function encodeRecord(spec: BehaviorSpec, record: StoredRecord, release: Release): Uint8Array {
  const { reward, id, end, mask, action } = record;
  const info = {
    reward,
    id,
    done: end !== End.None,
    maxStepReached: end === End.Truncated,
    actionMask: mask?.map(Boolean),
  };
  const observations = record.observations.map(
    (values, index): proto.ObservationProto.$Properties => {
      const declared = declareSensor(spec.sensors[index]!);
      const fields =
        release === '1.1' ? declared : { ...declared, name: '', dimensionProperties: [] };
      if (!(values instanceof Uint8Array)) {
        const shape = fields.shape?.length === 1 ? [values.length] : fields.shape;
        return { ...fields, shape, floatData: { data: [...values] } };
      }
      const [height = 0, width = 0, channels = 0] = fields.shape ?? [];
      return {
        ...fields,
        ...(release === '0.11' && { shape: [width, height, channels] }),
        compressedData: values,
      };
    },
  );

  if (isBefore(release, '0.12')) {
    const images = observations.filter(({ compressedData }) => compressedData);
    return proto.AgentInfoProto.encodeDelimited({
      ...info,
      stackedVectorObservation: observations.flatMap(({ floatData }) => floatData?.data ?? []),
      storedVectorActions: [...action],
      ...(release === '0.11'
        ? { observations: images }
        : { visualObservations: images.map(({ compressedData }) => compressedData!) }),
    }).finish();
  }
  const { continuous } = spec.actionCounts;
  const actionInfo =
    release === '1.1'
      ? {
          continuousActions: action.slice(0, continuous),
          discreteActions: action.slice(continuous),
        }
      : { vectorActions: [...action] };
  return proto.AgentInfoActionPairProto.encodeDelimited({
    agentInfo: { ...info, observations },
    actionInfo,
  }).finish();
}
