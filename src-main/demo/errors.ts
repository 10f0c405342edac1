/** A failure that a person can act on. Interfaces show its text and never its stack. */
export class RetakeError extends Error {
  override readonly name = 'RetakeError';

  constructor(
    /** Stable, for scripts. */
    readonly code: string,
    cause: string,
    nextStep?: string,
  ) {
    super(nextStep ? `${cause} ${nextStep}` : cause);
  }
}

export function fileChanged(): RetakeError {
  return new RetakeError('file-changed', 'The file changed after it was opened.', 'Open it again.');
}

const PERMISSION = ['Permission was denied.', 'Check who may read and write there.'] as const;
const DISK_FULL = ['The disk is full.', 'Free some space and run again.'] as const;
const FILE_IN_THE_WAY = [
  'A file stands where a folder should be.',
  'Check the path, or choose another.',
] as const;

const SYSTEM_ERRORS: Partial<Record<string, readonly [cause: string, nextStep: string]>> = {
  ENOENT: ['There is no such file or folder.', 'Check the path.'],
  EACCES: PERMISSION,
  EPERM: PERMISSION,
  EROFS: ['The disk is read-only.', 'Choose another folder.'],
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  ENOTDIR: FILE_IN_THE_WAY,
  EEXIST: FILE_IN_THE_WAY,
  EISDIR: ['A folder stands where a file should be.', 'Check the path, or choose another.'],
  ELOOP: ['Its links lead in a circle.', 'Mend or remove the link.'],
  EBUSY: ['Another program holds the file.', 'Close it there and try again.'],
  ENAMETOOLONG: ['The name is too long for this disk.', 'Use a shorter one.'],
};

export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'errno' in error && 'code' in error
    ? String(error.code)
    : undefined;
}

/** Puts anything that was thrown into plain words. */
export function explain(error: unknown): RetakeError {
  if (error instanceof RetakeError) return error;
  const detail = error instanceof Error ? error.message : String(error);
  const code = systemCode(error);
  if (code === undefined) {
    return new RetakeError(
      'internal-error',
      `Retake failed unexpectedly (${detail}).`,
      'Please report this, with the file if you can.',
    );
  }
  const [cause, nextStep] = SYSTEM_ERRORS[code] ?? [`${detail}.`, 'Check the disk and try again.'];
  return new RetakeError(code === 'ENOENT' ? 'missing-file' : 'file-access', cause, nextStep);
}

/** As {@link explain}, led by the path that the failure is about. */
export function explainAt(path: string, error: unknown): RetakeError {
  const { code, message } = explain(error);
  return new RetakeError(code, `${path}:`, message);
}
