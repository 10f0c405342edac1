import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const SYS_ADMIN = 1n << 21n;

/** Mounting takes Linux and the right to administer it. */
export const CAN_MOUNT =
  process.platform === 'linux' &&
  (BigInt(`0x${/CapEff:\s*(\w+)/.exec(readFileSync('/proc/self/status', 'utf8'))![1]}`) &
    SYS_ADMIN) !==
    0n;

/** Puts a real disk of that size at `folder`, so that tests can fill it. */
export function smallDisk(folder: string, size: string) {
  execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${size}`, 'tmpfs', folder]);
  return {
    resize: (larger: string) =>
      void execFileSync('mount', ['-o', `remount,size=${larger}`, folder]),
    unmount: () => void execFileSync('umount', ['--lazy', folder]),
  };
}
