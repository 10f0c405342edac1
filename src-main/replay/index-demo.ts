import { startsWith, type ByteSource } from '../demo/byte-source.ts';
import { countFrames, type Episode } from '../demo/episodes.ts';
import { FrameReader, type ReadPlan } from '../demo/frame-reader.ts';
import { End, type BehaviorSpec } from '../demo/model.ts';
import { readPreamble } from '../demo/preamble.ts';
import { unionOf, type Range } from '../demo/ranges.ts';
import { actionWidth } from '../demo/spec.ts';
import { examine, type DoctorOptions, type Examination } from '../doctor/examine.ts';
import { chosenCuts, treat } from '../doctor/treat.ts';
import { emptyEnvelope, widen, type Envelope } from './envelope.ts';
import { returnsOf, type Landmark } from './pages.ts';

const OUTLINE_BLOCKS = 2 ** 16;
const MAX_REPAIRED_VALUES = 2 ** 22;

/** What a repair does to the frames, beyond what reading them has mended. */
export interface RepairPreview {
  /** Frames whose step it drops. */
  readonly dropped: readonly Range[];
  /** Present if a fix changes actions. A very long recording has only its first frames here. */
  readonly changed?: { readonly spec: BehaviorSpec; readonly actions: Float32Array };
}

/** All that it takes to seek in a file and to chart it. Plain data, so it can cross threads. */
export interface DemoIndex {
  readonly plan: ReadPlan;
  readonly frames: number;
  readonly episodes: readonly Episode[];
  readonly landmarks: readonly Landmark[];
  readonly outline: Envelope;
  readonly repair: RepairPreview;
}

/** With `prefixBytes`, only so much is read, and the examination says little of the whole. */
export function indexDemo(
  file: ByteSource,
  options: DoctorOptions,
  prefixBytes?: number,
): { examination: Examination; index: DemoIndex } {
  const source = prefixBytes ? prefixOf(file, prefixBytes) : file;
  const episodeReturns = [0];
  let outline!: Envelope;
  const examination = examine(source, options, ({ spec, records }) => {
    // A record gives at most a step and a final frame.
    outline = emptyEnvelope(spec, { start: 0, end: 2 * records }, OUTLINE_BLOCKS);
    return (chunk) => {
      const returns = returnsOf(chunk, episodeReturns.at(-1)!);
      widen(outline, chunk, returns);
      episodeReturns.push(chunk.ends.at(-1) === End.None ? returns.at(-1)! : 0);
    };
  });
  const { survey, episodes, bookmarks } = examination;

  // The last frames of a prefix end an episode that in truth goes on.
  const frames = Math.max(0, countFrames(episodes) - (prefixBytes ? 2 : 0));
  const index = {
    plan: survey.plan,
    frames,
    episodes: [...episodes],
    landmarks: bookmarks.map((mark, chunk) => ({ ...mark, episodeReturn: episodeReturns[chunk]! })),
    outline,
    repair: previewRepair(source, examination, options, frames),
  };
  return { examination, index };
}

/** The start of a file and then its trailer, which is the evidence that Unity wrote it. */
function prefixOf(file: ByteSource, length: number): ByteSource {
  const { headerPayload } = readPreamble(file);
  const ending = file.read(file.size - headerPayload.length, headerPayload.length);
  // The zeros keep a record that the prefix cuts from running into the trailer.
  const tail = startsWith(ending, headerPayload)
    ? Buffer.concat([Buffer.alloc(64), ending])
    : Buffer.alloc(0);
  return {
    size: length + tail.length,
    read(offset, count) {
      if (offset + count <= length) return file.read(offset, count);
      const head = file.read(offset, Math.max(0, length - offset));
      return Buffer.concat([
        head,
        tail.subarray(Math.max(0, offset - length), offset + count - length),
      ]);
    },
  };
}

function previewRepair(
  source: ByteSource,
  examination: Examination,
  { choices }: DoctorOptions,
  frames: number,
): RepairPreview {
  const cuts = chosenCuts(examination, choices);
  const dropped = [...unionOf([cuts.frames, cuts.actions])];
  const { spec, chunks } = treat(source, examination, choices, {});
  // A fix that leaves the frames alone hands on the reader itself.
  if (chunks instanceof FrameReader) return { dropped };
  const width = actionWidth(spec);
  const actions = new Float32Array(
    Math.min(frames, Math.floor(MAX_REPAIRED_VALUES / width)) * width,
  );
  for (const chunk of chunks) {
    const offset = chunk.start * width;
    if (offset >= actions.length) break;
    actions.set(chunk.actions.subarray(0, actions.length - offset), offset);
  }
  return { dropped, changed: { spec, actions } };
}
