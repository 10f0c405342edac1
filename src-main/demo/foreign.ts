import { RetakeError } from './errors.ts';

const OTHER_FORMATS: readonly (readonly [signature: RegExp, name: string])[] = [
  [/^PK[^\w][^\w]/, 'a zip archive'],
  [/^.PNG/, 'a PNG image'],
  [/^%PDF/, 'a PDF document'],
  [/^.NUMPY/, 'a NumPy array'],
  [/^.HDF/, 'an HDF5 file'],
  [/^(HL2DEMO|PBDEMS2)/, "a replay from one of Valve's games"],
  [/^(\xef\xbb\xbf)?[\t\n\r -~]+$/, 'a text file'],
];

/** Text-mode transfers put a carriage return before every line feed, or replace high bytes. */
export function lineEndingDamage(start: Uint8Array): RetakeError | undefined {
  const text = Buffer.from(start).toString('latin1');
  const isExpanded = text.includes('\r\n') && !/(^|[^\r])\n/.test(text);
  if (!isExpanded && text.split('\xef\xbf\xbd').length < 4) return undefined;
  return new RetakeError(
    'line-ending-damage',
    'The file was converted as if it were text, which changed bytes all through it.',
    'Add "*.demo binary" to .gitattributes and check it out again, or copy it again in binary mode.',
  );
}

/** Says what a file is, given the start of one that is no demonstration. */
export function identifyForeign(start: Uint8Array): RetakeError {
  const text = Buffer.from(start.subarray(0, 256)).toString('latin1');
  if (text.includes('version https://git-lfs')) {
    return new RetakeError(
      'git-lfs-pointer',
      'This is a Git LFS pointer: the recording itself was never downloaded.',
      'Run "git lfs pull" in the repository.',
    );
  }
  if (text.includes('fileFormatVersion:')) {
    return new RetakeError(
      'meta-file',
      "This is Unity's .meta file, which holds import settings and no recording.",
      'Use the .demo file beside it.',
    );
  }
  const format = OTHER_FORMATS.find(([signature]) => signature.test(text))?.[1];
  return new RetakeError(
    'not-a-demo',
    `This is ${format ? `${format}, ` : ''}not an ML-Agents demonstration.`,
    "Choose a .demo file from Unity's Demonstration Recorder or from Retake.",
  );
}
