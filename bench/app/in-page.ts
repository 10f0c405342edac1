// These run inside the window, so each must stand alone.

/** Milliseconds from a click on a demo until the refresh after its first frame is on the stage. */
export async function timeOpening(row: HTMLElement): Promise<number> {
  const began = performance.now();
  row.click();
  while (!document.querySelector('[data-step]')) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}

/** Milliseconds from a move of the timeline until that step's frame is handed to the views. */
export async function timeSeeks(count: number): Promise<number[]> {
  const timeline = document.querySelector<HTMLInputElement>('[aria-label=Timeline]')!;
  const viewer = document.querySelector<HTMLElement>('[data-step]')!;
  const times = [];
  for (let seek = 1; seek <= count; seek++) {
    const step = String(Math.floor(((seek * 0.618_034) % 1) * Number(timeline.max)));
    const began = performance.now();
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (viewer.dataset.step !== step) return;
        observer.disconnect();
        resolve(undefined);
      });
      observer.observe(viewer, { attributes: true });
      timeline.value = step;
      timeline.dispatchEvent(new Event('input', { bubbles: true }));
    });
    times.push(performance.now() - began);
    // The drawing of one seek must not be counted against the next.
    await new Promise((resolve) => setTimeout(resolve, 80));
  }
  return times;
}

/** Milliseconds between refreshes, while the charts are zoomed or the list is scrolled at each. */
export async function timeRefreshes(what: 'zoom' | 'scroll'): Promise<number[]> {
  const target = document.querySelector(what === 'zoom' ? '.hands' : '[role=rowgroup]')!;
  const { x, width } = target.getBoundingClientRect();
  const times = [];
  let before = await new Promise(requestAnimationFrame);
  for (let refresh = 0; refresh < 200; refresh++) {
    const wheel = { deltaY: refresh < 100 ? -30 : 30, clientX: x + width / 3, bubbles: true };
    if (what === 'zoom') target.dispatchEvent(new WheelEvent('wheel', wheel));
    else target.scrollBy(0, 200);
    const now = await new Promise(requestAnimationFrame);
    times.push(now - before);
    before = now;
  }
  return times;
}

/** Keeps `window.gpuObjects` at the number of WebGL objects made and not deleted. */
export function countGpuObjects(): void {
  const alive = new Set<unknown>();
  Reflect.set(window, 'gpuObjects', alive);
  const methods = WebGL2RenderingContext.prototype as unknown as Record<
    string,
    (...args: unknown[]) => unknown
  >;
  for (const kind of [
    'Buffer',
    'Texture',
    'Program',
    'Framebuffer',
    'Renderbuffer',
    'VertexArray',
  ]) {
    const [create, destroy] = [methods[`create${kind}`]!, methods[`delete${kind}`]!];
    methods[`create${kind}`] = function () {
      const made = create.call(this);
      alive.add(made);
      return made;
    };
    methods[`delete${kind}`] = function (object) {
      alive.delete(object);
      return destroy.call(this, object);
    };
  }
}
