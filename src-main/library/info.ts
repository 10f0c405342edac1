import { EpisodeList } from '../demo/episodes.ts';
import { explain } from '../demo/errors.ts';
import { withFileSource } from '../demo/file.ts';
import { FrameReader } from '../demo/frame-reader.ts';
import type { ActionSpec } from '../demo/model.ts';
import { surveyDemo } from '../demo/survey.ts';
import type { Source } from './sources.ts';

export interface DemoInfo {
  readonly path: string;
  readonly behavior: string;
  readonly records: number;
  readonly episodes: number;
  readonly rewardSum: number;
  readonly observations: readonly { readonly name: string; readonly shape: readonly number[] }[];
  readonly actions: ActionSpec;
}

export type InfoResult = DemoInfo | { readonly path: string; readonly error: string };

/** What a file holds, as it is stored. */
export function readInfo({ path, error }: Source): InfoResult {
  try {
    if (error) throw explain(error);
    return withFileSource(path, (source) => {
      const { plan, evidence } = surveyDemo(source);
      const list = new EpisodeList();
      for (const chunk of new FrameReader(source, plan)) list.observe(chunk);
      return {
        path,
        behavior: plan.spec.name,
        records: evidence.records,
        episodes: list.length,
        rewardSum: evidence.rewardSum,
        observations: plan.sensorMap.stored,
        actions: plan.spec.actions,
      };
    });
  } catch (failure) {
    return { path, error: explain(failure).message };
  }
}
