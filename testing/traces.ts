// Small traces, written by hand, so that a test needs no compiler and no bench. Times are in ms.
import { join } from 'node:path';
import { loadProfile } from '../rig/cli/labs.ts';
import { judge } from '../rig/judge/judge.ts';
import { ABILITIES } from '../rig/trace/abilities.ts';
import { scratch } from './scratch.ts';

const SIMON = loadProfile();

/** Simon with these fields changed. */
export const simonWith = (yaml: string) =>
  loadProfile(join(scratch({ 'game.yaml': `format: 2\nextends: simon\n${yaml}` }), 'game.yaml'));

/** What a right Simon does. A line that is null is not printed. */
const RIGHT = {
  boot: 510,
  gap: 500,
  leadIn: 0,
  on: (() => 400) as (round: number) => number,
  off: 200,
  /** From the end of the last flash to the turn's line. */
  lastOff: undefined,
  debounce: 20,
  timeout: 3000,
  restart: 2000,
  ready: 'READY',
  play: (n: number) => `PLAY ${n}`,
  turn: 'YOUR TURN',
  roundOk: (n: number) => `ROUND ${n} OK`,
  gameOver: (score: number) => `GAME OVER ${score}`,
  pullUps: 'present',
};

/** A press is a colour, or `[colour, kind, ...edges]` with its edges counted from the first. */
type Press = number | [colour: number, kind: string, ...edgesMs: number[]];

/** Writes a trace from its start, as a sketch with these habits would leave it. */
export class TraceBuilder {
  readonly events = [];
  ms = 0;
  round = 0;

  readonly #habits;
  readonly #profile;
  readonly #onBoard;
  #sequence: number[] = [];

  constructor({ profile = SIMON, onBoard = false, ...habits } = {}) {
    [this.#habits, this.#profile, this.#onBoard] = [{ ...RIGHT, ...habits }, profile, onBoard];
  }

  /** An event at the present. */
  add(type: string, fields = {}) {
    this.events.push({ type, us: Math.round(this.ms * 1000), ...fields });
    return this;
  }

  wait(ms: number) {
    this.ms += ms;
    return this;
  }

  line(text: string | null) {
    const endUs = Math.round(this.ms * 1000) + 800;
    return text === null ? this : this.add('line', { endUs, text: `${text}\r\n` });
  }

  led(colour: number, on: boolean) {
    return this.add('output', { signal: `led${colour}`, on });
  }

  flash(colour: number, ms: number) {
    return this.led(colour, true).wait(ms).led(colour, false);
  }

  /** Leaves the present at the press's first edge. */
  press(press: Press) {
    const [colour, kind = 'press', ...later] = [press].flat();
    const signal = `button${colour}`;
    const edgesUs = [0, ...(later.length > 0 ? later : [60])].map((ms) =>
      Math.round((this.ms + ms) * 1000),
    );
    this.events.push({ type: 'gesture', kind, signal, edgesUs });
    for (const [at, us] of edgesUs.entries())
      this.add('button', { us, signal, pressed: at % 2 === 0 });
    return this;
  }

  /** A reset, up to the first line. */
  boot() {
    const { boot, ready, pullUps } = this.#habits;
    if (!this.#onBoard && this.events.length === 0)
      this.events.push({ type: 'build', by: 'simulator', status: 'built', diagnostics: [] });
    this.add('reset', { how: this.#onBoard ? 'wire' : 'power' })
      .wait(boot)
      .line(ready);
    for (const { kind, pinNumber: pin } of this.#onBoard ? [] : this.#profile.signals)
      this.add('pin-mode', { pin, mode: kind === 'output' ? 'output' : 'pull-up' });
    if (!this.#onBoard) this.add('setup-done');
    for (const colour of [0, 1, 2])
      this.add('pull-up', { signal: `button${colour}`, found: pullUps });
    this.round = 0;
    return this;
  }

  /** The pause before a round, and its playback. */
  show(sequence: number[]) {
    const { gap, play, leadIn, on, off, lastOff = off, turn } = this.#habits;
    this.#sequence = sequence;
    this.wait(gap).line(play(++this.round)).wait(leadIn);
    for (const [at, colour] of sequence.entries())
      this.flash(colour, on(this.round)).wait(at === sequence.length - 1 ? lastOff : off);
    return this.line(turn);
  }

  /** Leaves the present at the first edge of the last press. */
  presses(presses: Press[]) {
    let lastMs = 0;
    for (const press of presses) {
      this.wait(lastMs + 60).press(press);
      lastMs = Array.isArray(press) ? (press[2] === undefined ? 60 : (press.at(-1) as number)) : 60;
    }
    return this;
  }

  /** The game takes these presses as the right answer. */
  won(presses: Press[] = this.#sequence, afterMs = this.#habits.debounce) {
    return this.presses(presses).wait(afterMs).line(this.#habits.roundOk(this.round));
  }

  /** The game ends at the last of these presses, and pauses. */
  lost(presses: Press[], afterMs = this.#habits.debounce) {
    this.presses(presses)
      .wait(afterMs)
      .line(this.#habits.gameOver(this.round - 1));
    this.round = 0;
    return this.wait(this.#habits.restart);
  }

  timedOut(presses: Press[] = [], afterMs = this.#habits.timeout) {
    return this.lost(presses, afterMs);
  }

  /** The next round has this number, whatever came before. */
  from(round: number) {
    this.round = round - 1;
    return this;
  }

  /** Wins a round for each colour of the sequence. */
  wins(sequence: number[]) {
    for (const at of sequence.keys()) this.show(sequence.slice(0, at + 1)).won();
    return this;
  }

  /** A boot, a game that is lost by a mistake, one that times out twice over, and a new one. */
  usualGames() {
    this.boot().wins([0, 1]).show([0, 1, 2]).lost([0, 2]);
    this.wins([2]).show([2, 0]).timedOut();
    return this.wins([1]).show([1, 1]).timedOut([1]).wins([0]);
  }

  /** The rig watches a moment more, and stops. */
  trace() {
    const bench = this.#onBoard
      ? { kind: 'serial', clockError: 0, can: ['reset'] }
      : { kind: 'virtual', clockError: 0, can: [...ABILITIES] };
    const header = {
      type: 'simon-rig-trace',
      format: 2,
      versions: {},
      bench,
      plan: 'quick',
      seed: 1,
      arguments: [],
      profile: this.#profile.document,
    };
    const end = { type: 'end', us: Math.round((this.ms + 200) * 1000), outOfTime: true };
    return { header, events: [...this.events, end] };
  }

  judged() {
    return judge(this.trace(), this.#profile);
  }
}

export const traced = (habits = {}) => new TraceBuilder(habits);
