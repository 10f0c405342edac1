// Each target takes any bytes, and throws only on a fault of Retake's. A clear refusal is none.
import { sourceOf } from '../../src-main/demo/byte-source.ts';
import { RetakeError } from '../../src-main/demo/errors.ts';
import { tryDecode } from '../../src-main/demo/messages.ts';
import { examine } from '../../src-main/doctor/examine.ts';
import { parseEditList } from '../../src-main/edit/edit-list.ts';
import { editedRecording } from '../../src-main/edit/edited-recording.ts';
import { autoPilot } from '../../src-main/record/auto-pilot.ts';
import { randomDriver } from '../../src-main/record/drivers.ts';
import { Session } from '../../src-main/record/session.ts';
import { guessBinding } from '../../src-main/replay/guess/guess-binding.ts';
import { indexDemo } from '../../src-main/replay/index-demo.ts';
import { pageAround, readAt, withoutImages } from '../../src-main/replay/pages.ts';
import { sceneBindingSchema } from '../../src-main/replay/scene-binding.ts';
import { repaired } from '../../src-main/testing/doctor.ts';
import { toRecording, writeDemo } from '../../src-main/testing/episodes.ts';
import { EXCHANGE } from '../../src-main/unity/exchange.ts';
import { decodeSideData } from '../../src-main/unity/side-channels.ts';
import { episodesOf } from '../../src-renderer/scene/frames.ts';
import { layersOf } from '../../src-renderer/scene/world/layers.ts';
import { Sketch } from '../../src-renderer/scene/world/sketch.ts';
import { MESSAGE_SEPARATOR, MIXED_PLAY, MIXED_SPEC } from './seeds.ts';

function allowingRefusal(work: () => unknown) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof RetakeError)) throw error;
  }
}

const asJson = (bytes: Buffer) => tryDecode(() => JSON.parse(bytes.toString()));

const mixedDemo = sourceOf(writeDemo(toRecording(MIXED_SPEC, MIXED_PLAY)));
const mixedExamination = examine(mixedDemo);
const mixedSample = [...toRecording(MIXED_SPEC, MIXED_PLAY).chunks];
const mixedFrames = episodesOf(mixedSample).flat();
const sketch = new Sketch();

export function demo(bytes: Buffer) {
  allowingRefusal(() => {
    repaired(bytes);
    const { plan, landmarks, frames } = indexDemo(sourceOf(bytes), {}).index;
    if (frames === 0) return;
    const chunk = readAt(sourceOf(bytes), plan, landmarks[0]!);
    pageAround(plan.spec, chunk, 0, true);
    guessBinding(plan.spec, [withoutImages(plan.spec, chunk)]);
  });
}

export async function messages(bytes: Buffer) {
  let failure: RetakeError | undefined;
  const pilot = autoPilot(randomDriver(1), undefined, (error) => (failure ??= error));
  const session = new Session({ append() {}, sync() {} }, pilot, { seed: 1 });
  for (const text of bytes.toString('latin1').split(MESSAGE_SEPARATOR)) {
    // gRPC itself turns away what is no protobuf.
    const message = tryDecode(() => EXCHANGE.requestDeserialize(Buffer.from(text, 'latin1')));
    if (message) EXCHANGE.responseSerialize(await session.link.exchange(message, 1));
  }
  session.end();
  session.recorder.doctor.findings();
  if (failure?.code === 'internal-error') throw failure;
}

export function sideChannels(bytes: Buffer) {
  decodeSideData(bytes);
}

export function editList(bytes: Buffer) {
  allowingRefusal(() => {
    const edits = parseEditList(asJson(bytes));
    writeDemo(editedRecording(mixedDemo, mixedExamination, { edits }));
  });
}

export function binding(bytes: Buffer) {
  const { data } = sceneBindingSchema.safeParse(asJson(bytes));
  if (!data) return;
  const scene = { binding: data, origin: 'saved', sample: mixedSample, axes: [] } as const;
  for (const layer of layersOf(MIXED_SPEC, scene, mixedFrames)) {
    sketch.erase();
    layer.draw(sketch, mixedFrames[2]!, mixedFrames.slice(0, 2), new Map());
  }
}
