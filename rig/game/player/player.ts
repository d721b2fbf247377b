import type { Bench, Journal, PlayOptions } from '../../lab/lab.ts';
import { Random } from '../../common/random.ts';
import { bootLineKind, isUnsure } from '../reader/boot-line.ts';
import { flashDueUs, periodUs } from '../reader/playback.ts';
import type { GameProfile } from '../profile/profile.ts';
import { Finger, type PlayerKit } from './finger.ts';
import type { RoundFollower, ShownRound } from './follower.ts';
import { Hand } from './hand.ts';
import { type Habits, LightWatcher } from './light-watcher.ts';
import { LineWatcher } from './line-watcher.ts';
import { Planner } from './planner.ts';
import { TurnTaker } from './turn-taker.ts';
import { PlayerView } from './view.ts';

type PlayerOptions = PlayOptions<GameProfile>;

/** Of the quick plan's time, this much is kept for starting up, the last turn and the reports. */
const QUICK_RESERVE_US = 12e6;
const FULL_PLAN_US = 3600e6;
const PERSON_US = 30e6;
const GRACE_US = 2e6;
/** An event can arrive before the bench has vouched for its time, and would then not be judged. */
const LAST_LOOK_US = 200e3;
const MOST_RESETS = 40;
const MOST_PLANS_GIVEN_BACK = 2;

/** Plays a plan against whatever is on the bench. It marks what it set out to do, and judges nothing. */
export class Player {
  readonly #options: PlayerOptions;
  readonly #planner: Planner;
  readonly #kit: PlayerKit;
  readonly #finger: Finger;
  readonly #turns: TurnTaker;
  readonly #habits: Habits = { gapUs: 0 };
  #deadlineUs = Infinity;
  #testedPullUps = false;
  #boots = 0;
  #games = 0;
  #gameUs = 0;
  #givenBackUs = 0;

  constructor(options: PlayerOptions, bench: Bench, journal: Journal) {
    const { profile, plan, seed } = options;
    const hand = new Hand(profile, bench, new Random(seed));
    const view = new PlayerView(profile, bench, journal, options.signal);
    this.#options = options;
    this.#planner = new Planner(profile, plan, hand);
    const { search } = this.#planner;
    const patience = plan === 'quick' ? 1.4 : 3.5;
    this.#kit = { profile, bench, journal, view, hand };
    this.#finger = new Finger(this.#kit);
    this.#turns = new TurnTaker(this.#kit, this.#finger, search, patience);
  }

  /** Resolves with whether time ran out before the plan did. */
  async play(): Promise<{ outOfTime: boolean }> {
    const { view, bench } = this.#kit;
    let end: 'done' | 'late' | 'stopped' | 'no-game';
    do {
      await bench.reset();
      this.#boots++;
      this.#planner.boardReset();
      end = await this.#playBoot();
      await view.until(() => undefined, view.nowUs + LAST_LOOK_US);
      // A reset too soon after an upload strands a board in its bootloader, and one more frees it.
      // A game that was joined may have ended for good.
      const how = view.reader.reset.how;
      const mayRevive = how === 'joined' || (how === 'wire' && view.silent);
      if (end === 'no-game' && this.#boots === 1 && mayRevive) end = 'stopped';
    } while (end === 'stopped' && bench.can.includes('reset') && this.#boots < MOST_RESETS);
    if (!this.#testedPullUps) await this.#testPullUps();
    return { outOfTime: end === 'late' };
  }

  async #playBoot(): Promise<'done' | 'late' | 'stopped' | 'no-game'> {
    const { profile, plan } = this.#options;
    const { view, bench, journal } = this.#kit;
    const sinceUs = await this.#awaitBootLine();
    const rounds: RoundFollower = profile.byLines
      ? new LineWatcher(this.#kit, this.#finger, sinceUs)
      : new LightWatcher(this.#kit, this.#finger, this.#habits);
    const bootUs = view.nowUs;
    const planUs = plan === 'quick' ? profile.quickPlanUs - QUICK_RESERVE_US : FULL_PLAN_US;
    this.#deadlineUs = Math.min(
      this.#deadlineUs,
      bootUs + Math.max(planUs, profile.quickPlanUs / 2),
    );
    if (view.reader.reset.how === 'joined' && profile.byLines) await this.#join();

    while (!this.#planner.finished) {
      const index = await rounds.start(this.#patienceUs(rounds), this.#deadlineUs + GRACE_US);
      if (index === undefined && !rounds.hasBegun) return 'no-game';
      if (index === undefined) {
        this.#planner.giveUpRestart();
        this.#planner.missRound(2);
        if (this.#planner.finished) break;
        return view.nowUs < this.#deadlineUs ? 'stopped' : 'late';
      }
      if (view.nowUs + flashDueUs(profile, index) > this.#deadlineUs) return 'late';
      if (index === 1 || this.#games === 0)
        [this.#games, this.#gameUs] = [this.#games + 1, view.nowUs];
      const title = `Game ${this.#games}, round ${index}: the playback`;
      journal.add({ type: 'caption', us: Math.round(rounds.startUs), title });
      if (!this.#testedPullUps && rounds.isPlayingBack) await this.#testPullUps();

      const shown = await rounds.playback();
      if (shown) await this.#playTurn(shown, rounds, bootUs);
      else this.#planner.missRound(5);
      if (this.#planner.wantsReset && bench.can.includes('reset')) return 'stopped';
    }
    return 'done';
  }

  async #playTurn(shown: ShownRound, rounds: RoundFollower, bootUs: number): Promise<void> {
    const { view, journal } = this.#kit;
    const offer = { ...shown, sinceBootUs: shown.turnUs - bootUs };
    this.#planner.see(offer);
    if (this.#planner.finished) return;
    const choice = this.#planner.choose(offer);
    const title = `Game ${this.#games}, round ${shown.index}: ${choice.title}`;
    journal.add({ type: 'caption', us: Math.round(Math.min(shown.turnUs, view.nowUs)), title });
    this.#options.onProgress?.(title);

    const [missed, unlearn] = [view.missedPresses, this.#planner.search.checkpoint()];
    const asPlanned = await this.#turns.take(choice, rounds, shown);
    if (view.missedPresses === missed) this.#planner.learn(offer, choice, asPlanned);
    else {
      unlearn();
      this.#giveTimeBack();
    }
    if (this.#planner.finished || view.nowUs > this.#deadlineUs) return;
    if (!this.#options.profile.byLines) return;
    const { length } = this.#options.profile.colours;
    await this.#turns.nudge(() => rounds.ending(), shown.index + 2 * length);
  }

  /** A press that a busy host missed has spoilt this game, whose time must not count against the plan. */
  #giveTimeBack(): void {
    const { quickPlanUs, timing } = this.#options.profile;
    const spentUs = this.#kit.view.nowUs - this.#gameUs + (timing.restartUs ?? 0) + GRACE_US;
    const us = Math.min(spentUs, MOST_PLANS_GIVEN_BACK * quickPlanUs - this.#givenBackUs);
    this.#givenBackUs += us;
    this.#deadlineUs += us;
    this.#gameUs = this.#kit.view.nowUs;
  }

  /** How long a round may take to come, with room to measure one that is late. */
  #patienceUs(rounds: RoundFollower): number {
    const { profile, plan } = this.#options;
    const { board, timing } = profile;
    const { bootUs, showUs = 0, roundGapUs = 0, restartUs = 0 } = timing;
    // The quick plan has no time to wait out the light shows again for a game that once stopped.
    const isOver = ['gameOver', 'win'].includes(rounds.ending()?.kind ?? '');
    const shows = plan === 'quick' && this.#boots > 1 && isOver ? 0 : 2;
    const dueUs = rounds.hasBegun
      ? restartUs + shows * showUs
      : board.bootloaderMs * 1000 + bootUs + showUs;
    if (profile.start?.first && !rounds.hasBegun) return board.bootloaderMs * 1000 + showUs;
    return (dueUs + roundGapUs) * (plan === 'quick' ? 1.2 : 3) + GRACE_US;
  }

  /** Waits for an unsure reset to show. Returns the time up to which rounds are an earlier boot's. */
  async #awaitBootLine(): Promise<number> {
    const { profile } = this.#options;
    const { view } = this.#kit;
    if (!isUnsure(view.reader.reset) || !profile.lines[bootLineKind(profile)]) return -Infinity;
    const first = await view.until(
      () => view.reader.lines.find(({ kind }) => kind === bootLineKind(profile)),
      view.nowUs + (view.reader.reset.how === 'person' ? PERSON_US : profile.timing.bootUs),
    );
    return first ? -Infinity : (view.reader.lines.at(-1)?.us ?? -Infinity);
  }

  /** A running game that has gone quiet is waiting for presses, and is played until it is lost. */
  async #join(): Promise<void> {
    const { profile } = this.#options;
    const { leadInUs, timeoutUs = 0 } = profile.timing;
    const { view, journal } = this.#kit;
    const quietUs = Math.max(leadInUs + periodUs(profile) / 2, timeoutUs) + 500e3;
    const moved = (): boolean =>
      view.reader.lines.some(({ kind }) => kind !== 'press' && kind !== 'turn');
    const giveUpUs = view.nowUs + profile.quickPlanUs / 3;
    while (!moved() && view.nowUs < giveUpUs) {
      if (await view.change(view.lastSignUs + quietUs)) continue;
      journal.add({ type: 'caption', us: view.nowUs, title: 'Joining a running game' });
      return this.#turns.nudge(moved, 3 * profile.colours.length);
    }
  }

  async #testPullUps(): Promise<void> {
    this.#testedPullUps = true;
    await this.#kit.bench.testPullUps();
  }
}
