/** Paints the parts of `root` that are marked `data-picture` where they stand, on one canvas. */
export function paintPictureOf(root: HTMLElement, canvas: HTMLCanvasElement): void {
  const whole = root.getBoundingClientRect();
  const context = canvas.getContext('2d')!;
  context.setTransform(canvas.width / whole.width, 0, 0, canvas.height / whole.height, 0, 0);
  context.translate(-whole.x, -whole.y);
  context.fillStyle = getComputedStyle(root).backgroundColor;
  context.fillRect(whole.x, whole.y, whole.width, whole.height);

  for (const part of root.querySelectorAll<HTMLElement>('[data-picture]')) {
    const { x, y, width, height } = part.getBoundingClientRect();
    const style = getComputedStyle(part);
    if (part instanceof HTMLCanvasElement) {
      const scale = Math.min(width / part.width, height / part.height);
      const [fittedWidth, fittedHeight] = [scale * part.width, scale * part.height];
      context.imageSmoothingEnabled = style.imageRendering !== 'pixelated';
      context.drawImage(
        part,
        x + (width - fittedWidth) / 2,
        y + (height - fittedHeight) / 2,
        fittedWidth,
        fittedHeight,
      );
    } else if (part.textContent) {
      Object.assign(context, {
        fillStyle: style.color,
        font: `${style.fontSize} ${style.fontFamily}`,
        textBaseline: 'middle',
      });
      context.fillText(part.textContent, x, y + height / 2, width);
    } else {
      context.fillStyle = style.backgroundColor;
      context.beginPath();
      context.roundRect(x, y, width, height, width / 2);
      context.fill();
    }
  }
}
