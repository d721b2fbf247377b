import type { GameProfile } from '../profile/profile.ts';
import type { EventOf } from '../../lab/checks.ts';

/** The kind of line that a board prints first. */
export const bootLineKind = ({ lines }: GameProfile): 'ready' | 'start' =>
  lines.ready === undefined ? 'start' : 'ready';

/** Whether a reset may come late or never, so that only the board's first line shows it. */
export const isUnsure = (reset?: EventOf<'reset'>): boolean =>
  reset?.how === 'person' || reset?.how === 'port';
