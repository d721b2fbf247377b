import { defineLab, LabExaminer, type PlayOptions, type SpecModule } from '../lab/lab.ts';
import { GameExamination } from './doctor/examination.ts';
import { MISTAKES } from './mistakes/index.ts';
import { Player } from './player/player.ts';
import { GAMES } from './profile/built-in.ts';
import { canPress, type GameProfile } from './profile/profile.ts';
import { capsFor } from './reader/caps.ts';
import { Wording } from './reader/wording.ts';
import { readingOf } from './reading.ts';

/** In the order of a result. */
const SPECS: SpecModule[] = [
  () => import('../../specs/startup.spec.ts'),
  () => import('../../specs/rounds.spec.ts'),
  () => import('../../specs/playback.spec.ts'),
  () => import('../../specs/answers.spec.ts'),
  () => import('../../specs/debounce.spec.ts'),
  () => import('../../specs/timeout.spec.ts'),
  () => import('../../specs/restart.spec.ts'),
  () => import('../../specs/other-games/by-lights.spec.ts'),
  () => import('../../specs/other-games/start.spec.ts'),
  () => import('../../specs/other-games/speed-up.spec.ts'),
  () => import('../../specs/other-games/presses.spec.ts'),
  () => import('../../specs/other-games/win.spec.ts'),
  () => import('../../specs/other-games/shows.spec.ts'),
];

export const MEMORY_GAME = defineLab({
  profiles: GAMES,
  specs: SPECS,
  // A game's assignment may be silent on these faults.
  alwaysChecksHealth: false,
  mistakes: MISTAKES,
  colours: ({ colours }: GameProfile) => colours.map(({ name }) => name),
  read: readingOf,

  async play(options: PlayOptions<GameProfile>, bench, journal) {
    if (!canPress(options.profile, (ability) => bench.can.includes(ability))) return {};
    journal.limitTo(capsFor(options.profile));
    return new Player(options, bench, journal).play();
  },

  needs: (profile: GameProfile) => (canPress(profile, () => false) ? [] : ['press-high']),
  pressTimes: ({ debounce, timing }: GameProfile) => ({
    shortestUs: debounce?.acceptUs ?? 0,
    deafUs: timing.deafUs ?? 0,
  }),
  // Where the pull-ups are not tested during a playback, an LED may be part of any show.
  longestOnUs: ({ byLines, timing }: GameProfile) => (byLines ? timing.flashOnUs : Infinity),

  showsRestart(profile: GameProfile, line) {
    const { ready } = profile.lines;
    if (ready === undefined || line.includes(ready)) return true;
    return new Wording(profile).read(line) ? false : undefined;
  },

  // Not every game can be played before its wires are known to be right.
  examiner(profile: GameProfile) {
    const { byLines, start, oneGame, speedUp } = profile;
    return new (byLines && !start && !oneGame && !speedUp ? GameExamination : LabExaminer)(profile);
  },
});
