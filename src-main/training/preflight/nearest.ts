import { distance } from 'fastest-levenshtein';

/** Without what people get wrong most: letter case and separators. */
export function bare(text: string): string {
  return text.toLowerCase().replace(/[\s_-]/g, '');
}

/** The candidate that `word` is most likely a slip for, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const allowed = word.length < 4 ? 1 : word.length < 12 ? 2 : 3;
  return [...candidates]
    .map((candidate) => ({ candidate, slips: distance(bare(word), bare(candidate)) }))
    .filter(({ slips }) => slips <= allowed)
    .sort((a, b) => a.slips - b.slips)[0]?.candidate;
}
