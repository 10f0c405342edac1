/** Between the preload script and the main process. */
export const Channel = {
  Connect: 'service:connect',
  Port: 'service:port',
  Choose: 'dialog:choose',
  Reveal: 'shell:reveal',
  Recent: 'menu:recent',
  Compact: 'window:compact',
  Command: 'menu:command',
} as const;

/** From the main process to the service's. `attach` carries a port. */
export type ToService = { readonly type: 'attach' | 'close' | 'sandbox-exited' };

/** From the service's process to the main one, which alone can start others. */
export type FromService =
  | { readonly type: 'start-sandbox'; readonly args: readonly string[] }
  | { readonly type: 'end-sandbox' };
