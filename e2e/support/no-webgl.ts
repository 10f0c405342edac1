/** To run in the page, before its own scripts. */
export function turnOffWebGl(): void {
  const original = Reflect.get(HTMLCanvasElement.prototype, 'getContext') as (
    ...args: unknown[]
  ) => unknown;
  Reflect.set(
    HTMLCanvasElement.prototype,
    'getContext',
    function (this: unknown, kind: string, options: unknown) {
      return kind.startsWith('webgl') ? null : original.call(this, kind, options);
    },
  );
}
