import type { Evidence } from '../../demo/evidence.ts';
import { API_VERSION, type Header } from '../../demo/header.ts';
import { describeActions } from '../../demo/spec.ts';
import type { Survey } from '../../demo/survey.ts';
import { counted, rounded } from '../../demo/words.ts';
import type { Diagnosis, FileCheck } from '../check.ts';

const fix = { label: 'Write a header that matches the records' };

export const header: FileCheck = ({ survey }) => [...overflow(survey), ...counters(survey)];

function overflow({ preamble, hasInferredActions, plan }: Survey): Diagnosis[] {
  if (preamble.overflowBytes === 0) return [];
  const inferred = hasInferredActions
    ? ` The action sizes were among them, and are taken from the actions used: ` +
      `${describeActions(plan.spec.actions)}. Compare that with the agent's Behavior Parameters.`
    : '';
  const message =
    `The name is too long for the header, which overwrote ` +
    `${counted(preamble.overflowBytes, 'byte')} of the behaviour's description.${inferred}`;
  const label = 'Shorten the name and rebuild the description';
  return [{ code: 'header-overflow', severity: 'error', message, fix: { label } }];
}

function counters({ preamble: { header }, evidence, scan }: Survey): Diagnosis[] {
  const wrong = (severity: Diagnosis['severity'], message: string): Diagnosis[] => [
    { code: 'wrong-header', severity, message, fix },
  ];
  if (!header) return wrong('error', 'The header cannot be read, though the records can.');
  if (header.apiVersion !== API_VERSION) {
    const severity = header.apiVersion === 0 ? 'warning' : 'error';
    return wrong(severity, `The header gives version ${header.apiVersion}; Unity reads only 1.`);
  }
  const records = counted(evidence.records, 'record');
  if (header.records === 0 && !scan.hasTrailer) {
    const message =
      `Recording stopped without closing the file, so its header counts none of its ${records}. ` +
      'In a folder, the trainer then drops that many from the next file, or fails.';
    return [{ code: 'unclosed-file', severity: 'warning', message, fix }];
  }
  // Where records are lost, that explains the difference.
  if (scan.gaps.length > 0) return [];
  if (header.records !== evidence.records) {
    const dropsRest = header.records > 0 && header.records < evidence.records;
    const effect = dropsRest ? 'silently drops the rest' : 'misreads it or the files after it';
    const claim = counted(header.records, 'step');
    return wrong(
      'error',
      `The header says ${claim}, but there are ${records}. The trainer ${effect}.`,
    );
  }
  if (hasRightSummary(header, evidence)) return [];
  return wrong(
    'note',
    `The header says ${counted(header.episodes, 'episode')} with a mean reward of ` +
      `${rounded(header.meanReward)}, but the records hold ${counted(evidence.dones, 'episode end')} ` +
      `and rewards of ${rounded(evidence.rewardSum)} in all. Only Unity's inspector shows these.`,
  );
}

function hasRightSummary({ episodes, meanReward }: Header, evidence: Evidence): boolean {
  // Unity counts one episode more than has ended.
  if (episodes !== evidence.dones && episodes !== evidence.dones + 1) return false;
  if (episodes === 0 || !Number.isFinite(evidence.rewardSum)) return true;
  return [evidence.rewardSum, evidence.float32RewardSum].some(
    (sum) => Math.abs(meanReward * episodes - sum) <= 1e-3 * Math.max(1, Math.abs(sum)),
  );
}
