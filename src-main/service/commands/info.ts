import { readInfo, type InfoResult } from '../../library/info.ts';
import { findSources } from '../../library/sources.ts';

export async function info(paths: readonly string[]): Promise<InfoResult[]> {
  return (await findSources(paths)).map(readInfo);
}
