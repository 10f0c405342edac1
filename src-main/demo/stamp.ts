import { RetakeError } from './errors.ts';
import { proto } from './messages.ts';
import type { ImageLayout } from './model.ts';

const FORMAT_VERSION = 1;

const { Pairing } = proto.RetakeStamp;
const PAIRINGS = {
  unverified: Pairing.UNVERIFIED,
  recorded: Pairing.RECORDED,
  shifted: Pairing.SHIFTED,
  verified: Pairing.VERIFIED,
};

/** What Retake did to a file that it wrote. */
export interface Stamp {
  /** How the actions came to stand beside their observations. */
  readonly pairing: keyof typeof PAIRINGS;
  /** Stored continuous actions are the true ones times this. */
  readonly actionScale: number;
  /** The name of the file that it was first made from; empty for a recording. */
  readonly source: string;
}

export function encodeStamp(
  stamp: Stamp,
  layout: ImageLayout | undefined,
): proto.RetakeStamp.$Properties {
  return {
    ...stamp,
    formatVersion: FORMAT_VERSION,
    pairing: PAIRINGS[stamp.pairing],
    imageLayout: layout ?? '',
  };
}

export function decodeStamp({ retakeStamp }: proto.BrainParametersProto): Stamp | undefined {
  if (!retakeStamp) return undefined;
  const { formatVersion, pairing, actionScale, source } = new proto.RetakeStamp(retakeStamp);
  if (formatVersion > FORMAT_VERSION) {
    throw new RetakeError(
      'newer-format',
      `A newer Retake wrote this file (format ${formatVersion}; this one reads ${FORMAT_VERSION}).`,
      'Update Retake.',
    );
  }
  const names = Object.keys(PAIRINGS) as Stamp['pairing'][];
  return {
    pairing: names.find((name) => PAIRINGS[name] === pairing) ?? 'unverified',
    actionScale: actionScale > 0 && Number.isFinite(actionScale) ? actionScale : 1,
    source,
  };
}
