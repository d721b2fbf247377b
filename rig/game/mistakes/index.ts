import {
  BUILD,
  endlessLoop,
  longPass,
  looseWire,
  misspeltLine,
  wrongTime,
} from '../../lab/mistakes.ts';
import type { Lab } from '../../lab/lab.ts';
import { ANSWERS } from './answers.ts';
import { CONSOLE, otherGame } from './console.ts';
import { delays } from './delays.ts';
import { faultyLines } from './lines.ts';
import { LONG_GAMES } from './long-games.ts';
import { GAME_PINS } from './pins.ts';
import { PRESSES } from './presses.ts';
import { GAME_PROGRAM } from './program.ts';
import { RULES } from './rules.ts';
import { SYMPTOMS } from './symptoms.ts';
import { TIMES } from './times.ts';
import { VARIANTS } from './variants.ts';

export const MISTAKES: Lab['mistakes'] = {
  basic: [
    otherGame,
    ...BUILD,
    endlessLoop,
    ...CONSOLE,
    ...GAME_PROGRAM,
    ...GAME_PINS,
    misspeltLine,
    looseWire,
  ],
  others: [
    ...VARIANTS,
    ...LONG_GAMES,
    ...ANSWERS,
    faultyLines('missing-line'),
    delays,
    longPass,
    ...PRESSES,
    ...RULES,
    ...TIMES,
    ...SYMPTOMS,
    wrongTime,
  ],
};
