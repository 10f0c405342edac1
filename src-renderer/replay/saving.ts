/** Players refuse rates far outside these. */
const FRAME_RATES = { least: 1, most: 60 };

function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The download holds the blob from the click on.
  setTimeout(() => URL.revokeObjectURL(href));
}

export function savePicture(canvas: HTMLCanvasElement, name: string): void {
  canvas.toBlob((blob) => blob && download(blob, `${name}.png`));
}

/** Encodes `canvas` each time that `paints` yields, so no frame is dropped on a slow machine. */
export async function saveClip(
  canvas: HTMLCanvasElement,
  paints: AsyncIterable<unknown>,
  stepsPerSecond: number,
  name: string,
): Promise<void> {
  const { BufferTarget, CanvasSource, Output, QUALITY_VERY_HIGH, WebMOutputFormat } =
    await import('mediabunny');
  const frameRate = Math.max(FRAME_RATES.least, Math.min(FRAME_RATES.most, stepsPerSecond));
  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec: 'vp8', quality: QUALITY_VERY_HIGH });
  output.addVideoTrack(source, { frameRate });
  await output.start();
  const frames = paints[Symbol.asyncIterator]();
  for (let count = 0; !(await frames.next()).done; count++)
    await source.add(count / frameRate, 1 / frameRate);
  await output.finalize();
  download(new Blob([output.target.buffer!], { type: 'video/webm' }), `${name}.webm`);
}
