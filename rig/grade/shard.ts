import { digestOf } from './digest.ts';

/** From 1. By the id alone, so that a late upload moves nobody to another shard. */
export const shardOf = (id: string, count: number): number =>
  (parseInt(digestOf([id]).slice(0, 8), 16) % count) + 1;
