/** The values under each key, in their order. Node 20 has no `Map.groupBy`. */
export function grouped<Key, Value>(pairs: Iterable<readonly [Key, Value]>): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const [key, value] of pairs) {
    if (groups.has(key)) groups.get(key)?.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

/** The upper one, of an even number. */
export const median = (values: number[]): number | undefined =>
  values.toSorted((a, b) => a - b)[values.length >> 1];

export const orderings = (items: number[]): number[][] =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => orderings(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
