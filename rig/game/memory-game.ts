// The memory game, as the rig's parts each ask for it.
import type { Bench } from '../bench/bench.ts';
import type { GameDoctor, Examiner } from '../doctor/game-doctor.ts';
import type { JudgedLab, Reading } from '../judge/reading.ts';
import type { GamePlayer } from '../run/play.ts';
import type { Journal } from '../scenario/journal.ts';
import type { PlayOptions } from '../scenario/play-scenarios.ts';
import type { SpecModule } from '../spec/built-in.ts';
import type { Run } from '../spec/run.ts';
import { GameExamination } from './doctor/examination.ts';
import { MISTAKES } from './mistakes/index.ts';
import { Player } from './player/player.ts';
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

/** It has no field of its own, so a profile that holds it can still be posted to a thread. */
export class MemoryGame implements JudgedLab, GamePlayer, GameDoctor {
  readonly #profile: GameProfile;

  constructor(profile: GameProfile) {
    this.#profile = profile;
  }

  get specs(): JudgedLab['specs'] {
    return SPECS;
  }

  get mistakes(): JudgedLab['mistakes'] {
    return MISTAKES;
  }

  get colours(): string[] {
    return this.#profile.colours.map(({ name }) => name);
  }

  get pressTimes(): GameDoctor['pressTimes'] {
    const { debounce, timing } = this.#profile;
    return { shortestUs: debounce?.acceptUs ?? 0, deafUs: timing.deafUs ?? 0 };
  }

  get longestOnUs(): number {
    // Where the pull-ups are not tested during a playback, an LED may be part of any show.
    return this.#profile.byLines ? this.#profile.timing.flashOnUs : Infinity;
  }

  async play(
    options: PlayOptions,
    bench: Bench,
    journal: Journal,
  ): Promise<{ outOfTime: boolean }> {
    if (!canPress(this.#profile, (ability) => bench.can.includes(ability)))
      return { outOfTime: false };
    journal.limitTo(capsFor(this.#profile));
    return new Player({ ...options, profile: this.#profile }, bench, journal).play();
  }

  read(run: Run): Reading {
    return readingOf(run);
  }

  showsRestart(line: string): boolean | undefined {
    const { ready } = this.#profile.lines;
    if (ready === undefined || line.includes(ready)) return true;
    return new Wording(this.#profile).read(line) ? false : undefined;
  }

  examiner(): Examiner | undefined {
    const { byLines, start, oneGame, speedUp } = this.#profile;
    return byLines && !start && !oneGame && !speedUp
      ? new GameExamination(this.#profile)
      : undefined;
  }
}
