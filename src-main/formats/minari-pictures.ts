const MIN_JPEG_SIDE = 32;

/** Whether Minari, where it uses JPEG at all, takes bytes of this shape for such a picture. */
export function hasJpegShape(shape: readonly number[]): boolean {
  return shape.length > 1 && Math.min(...shape.slice(0, 2)) >= MIN_JPEG_SIDE;
}
