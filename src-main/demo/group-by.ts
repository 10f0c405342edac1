/** Items with the same key, in order of first appearance. Node 20 has no `Map.groupBy`. */
export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return [...groups.values()];
}

export function largestFirst<Item extends { readonly steps: number }>(groups: Item[][]): Item[][] {
  const size = (group: Item[]): number => group.reduce((sum, { steps }) => sum + steps, 0);
  return groups.sort((a, b) => size(b) - size(a));
}
