/** The values under each key, in their order. Node 20 has no `Map.groupBy`. */
export function grouped<Key, Value>(pairs: Iterable<readonly [Key, Value]>): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const [key, value] of pairs) {
    if (groups.has(key)) groups.get(key)?.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}
