import { inMs, listed, quoted } from '../../common/text.ts';
import { colourName, type GameProfile } from '../profile/profile.ts';
import type { PlayedPress } from './presses.ts';
import { isShownAgain, type Turn } from './played.ts';

export function coloursText(profile: GameProfile, sequence: readonly number[]): string {
  return sequence.map((colour) => colourName(profile, colour)).join(', ');
}

export function buttonsText(profile: GameProfile, pressed: Iterable<number>): string {
  const names = [...new Set(pressed)].sort().map((colour) => colourName(profile, colour));
  return names.length === profile.colours.length ? 'every button' : listed(names);
}

function pressed({ kind, colour, low }: PlayedPress, profile: GameProfile): string {
  const name = colourName(profile, colour);
  const lasting = inMs(low.us, low.us < 100e3 ? 1 : 0);
  if (kind === 'bounce') return `a bouncing press of ${name}`;
  if (kind === 'rattle') return `two LOWs of ${lasting} on ${name}, with a HIGH between them`;
  if (kind === 'glitch') return `a LOW of only ${lasting} on ${name}`;
  if (kind === 'rapid') return `a press of ${name} that closely followed the one before`;
  return `a ${kind === 'hold' ? 'hold' : 'clean press'} of ${name} for ${lasting}`;
}

/** What the player did in a turn, and what the game made of it. */
export function whatHappened(turn: Turn, profile: GameProfile): string {
  const { round, sequence, presses, counted, due, ending, outcome } = turn;
  const shown = `${round.name} showed ${coloursText(profile, sequence)}`;
  const said = ending?.line
    ? `printed ${quoted(ending.line.text)}`
    : isShownAgain(round)
      ? 'showed the same round again'
      : ending?.won
        ? 'went on to the next round'
        : 'started again';
  const last = outcome === 'counted-glitch' ? presses.at(-1) : counted.at(-1);
  if (!last) return `${shown}. With no button pressed, the game ${said}.`;

  const press = pressed(last, profile);
  const position = `${counted.length} of ${sequence.length}`;
  const wanted = colourName(profile, sequence[counted.length - 1] ?? 0);
  const wrong = `Press ${position} was wrong on purpose (${press}, in place of ${wanted})`;
  if (outcome === 'counted-glitch') return `${round.name}: the game counted ${press}, and ${said}.`;
  if (outcome === 'accepted-wrong') return `${shown}. ${wrong}, yet the game ${said}.`;
  if (outcome === 'ignored' && (round.boot.halt?.us ?? Infinity) <= round.endUs)
    return `${shown}. The sketch stopped running before it answered ${press}.`;
  if (outcome === 'ignored' && due === 'lost') return `${shown}. ${wrong}, yet the game went on.`;
  if (outcome === 'ignored')
    return `${shown}. The player repeated it, ending with ${press}, yet the game went on waiting.`;
  if (outcome === 'won-early')
    return `${shown}. The game ${said} after only press ${position} (${press}).`;
  return `${shown}. Press ${position} was right (${press}), yet the game ${said}.`;
}
