import { systemCode } from '../demo/errors.ts';

/** Tells a killed run's leftovers from the files of one that is still at work. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}
