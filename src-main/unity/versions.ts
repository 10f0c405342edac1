import { RetakeError } from '../demo/errors.ts';
import type { ImageLayout } from '../demo/model.ts';

/** `numbered`: 0.14's channels have integer ids. `block`: one engine message sets everything. */
export type ChannelStyle = 'numbered' | 'block' | 'current';

export interface ProtocolVersion {
  readonly name: string;
  readonly channels: ChannelStyle;
  /** Up to 0.15 a terminal entry takes a placeholder action, and its observation is left over. */
  readonly hasOldTerminals: boolean;
  readonly imageLayout: ImageLayout;
}

export function protocolVersion(name: string, packageVersion: string): ProtocolVersion {
  // Images turned channels first with package 3.0, under the same protocol version.
  const imageLayout = Number.parseInt(packageVersion) >= 3 ? 'chw' : 'hwc';
  if (name === 'API-14') return { name, channels: 'numbered', hasOldTerminals: true, imageLayout };
  if (name.startsWith('0.15.'))
    return { name, channels: 'block', hasOldTerminals: true, imageLayout };
  if (name.startsWith('1.'))
    return { name, channels: 'current', hasOldTerminals: false, imageLayout };
  const release = /^API-(\d+)$/.exec(name)?.[1];
  throw release ? tooOld(`0.${release}`) : unknown(name);
}

export function tooOld(release: string): RetakeError {
  return new RetakeError(
    'unsupported-unity',
    `This game uses ML-Agents ${release}; Retake records from 0.14 and later.`,
    "Upgrade the project, or record with Unity's own recorder and repair the file here.",
  );
}

function unknown(name: string): RetakeError {
  return new RetakeError(
    'unsupported-unity',
    `This game speaks protocol "${name}", which Retake does not know.`,
    'Update Retake, or use a released ML-Agents package.',
  );
}
