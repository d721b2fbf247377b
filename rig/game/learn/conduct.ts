// How a game starts and ends, and how patient it is: each found by going back and pressing otherwise.
import { areAlike, gapsOf, widthUs } from '../reader/flashes.ts';
import type { Lighting } from '../reader/lights.ts';
import type { Push } from './experiments.ts';
import { type Solved, START_HOLDS_US } from './pairs.ts';
import { type Course, LONGEST_WAIT_US } from './table.ts';

export interface Conduct {
  /** `button` is a pin, or `any`. */
  start?: { button: string; first: boolean; later: boolean; holdUs: number };
  /** The pin whose press only cuts short the pause before the first game. */
  hastens?: string;
  oneGame: boolean;
  /** The longest that it took to come to a playback, or to be ready for its start. */
  pauseUs: number;
  timeoutUs?: number;
  /** The shortest wait after a press with which the next one counted. */
  deafUs: number;
  /** The shortest press that counts, where that does not vary. */
  shortestPressUs?: number;
  isOnRelease: boolean;
}

const LONGEST_TIMEOUT_US = 62e6;
/** A press is what starts a game only if none comes in this time without it. */
const UNASKED_US = 70e6;
const WAITS_US = [4e6, 8e6, LONGEST_WAIT_US];
/** An idle show may look at the buttons only now and then, so a start must work at any moment of it. */
const PHASES_US = [0, 370e3, 830e3, 1.19e6];

/** The value between these at which `holds` changes, from the side of `trueAt`. */
async function boundary(
  trueAt: number,
  falseAt: number,
  step: number,
  holds: (value: number) => Promise<unknown>,
): Promise<number> {
  if (Math.abs(trueAt - falseAt) <= step) return trueAt;
  const middle = (trueAt + falseAt) / 2;
  return (await holds(middle))
    ? boundary(middle, falseAt, step, holds)
    : boundary(trueAt, middle, step, holds);
}

async function firstOf<Item, Found>(
  items: Item[],
  find: (item: Item) => Promise<Found | undefined>,
): Promise<Found | undefined> {
  for (const item of items) {
    const found = await find(item);
    if (found) return found;
  }
  return undefined;
}

const holdsForAll = async <Item>(
  items: Item[],
  holds: (item: Item) => Promise<unknown>,
): Promise<boolean> => !(await firstOf(items, async (item) => !(await holds(item))));

const pauseBefore = ({ pushes, playback }: Course): number =>
  (playback.flashes[0]?.on.us ?? 0) - (pushes.at(-1)?.us ?? 0);

class Inquiry {
  readonly #game: Solved;
  /** The round that is experimented on: long enough that no new game wins it by luck. */
  readonly #round: Course;

  constructor(game: Solved) {
    this.#game = game;
    this.#round = game.rounds[Math.min(2, game.rounds.length - 2)] as Course;
  }

  /** The first round of a game that follows these presses, shown to be one by winning it. */
  async newGame(pushes: Push[], withinUs = 1.5 * LONGEST_WAIT_US): Promise<Course | undefined> {
    const { table, pairs, rounds } = this.#game;
    const like = (rounds[0] as Course).playback.flashes;
    const { lights, untilUs } = await table.lightsAfter(0, pushes, withinUs);
    const gapUs =
      gapsOf(this.#round.playback.flashes).at(-1) ?? gapsOf(rounds[1]?.playback.flashes ?? [])[0];
    const found = [lights.slice(1), lights]
      .flatMap((each) => table.sightings({ lights: each, untilUs }, undefined, gapUs))
      .filter(
        ({ flashes }) =>
          flashes.length === like.length && flashes.every(({ colour }) => pairs.has(colour)),
      )
      .filter(({ flashes }) =>
        areAlike(widthUs(flashes[0] as Lighting), widthUs(like[0] as Lighting), 1.6),
      )
      .sort((a, b) => a.stillUs - b.stillUs)
      .filter(({ stillUs }, at, all) => stillUs !== all[at - 1]?.stillUs);
    return firstOf(found.slice(0, 3), async (playback) => {
      const course = { boot: 0, pushes, playback };
      return (await table.win(course, pairs, table.pace.gapUs + (gapUs ?? 0))) && course;
    });
  }

  /** The presses that lose the first round at its last colour. */
  get lost(): Push[] {
    const { table, pairs, rounds } = this.#game;
    const buttons = table.buttonsFor(rounds[0] as Course, pairs);
    const wrong = [...pairs.values()].find((pin) => pin !== buttons.at(-1)) ?? '';
    return table.pushesFor(rounds[0] as Course, buttons.with(-1, wrong));
  }

  /** The button, the hold and the wait with which a game starts after these presses. */
  async findStart(
    before: Push[],
    pins: string[],
  ): Promise<{ button: string; holdUs: number; pauseUs: number } | undefined> {
    const colours = [...this.#game.pairs.values()];
    const starts = (pin: string, widthUs: number, waitUs: number): Promise<Course | undefined> =>
      this.newGame([...before, { pin, widthUs, us: (before.at(-1)?.us ?? 0) + waitUs }]);
    return firstOf(START_HOLDS_US, (holdUs) =>
      firstOf(pins, async (pin) => {
        const works = (waitUs: number): Promise<boolean> =>
          holdsForAll(PHASES_US, (phaseUs) => starts(pin, holdUs, waitUs + phaseUs));
        const course = await starts(pin, holdUs, LONGEST_WAIT_US);
        const waitUs =
          course && (await firstOf(WAITS_US, async (us) => ((await works(us)) ? us : undefined)));
        if (!course || !waitUs) return undefined;
        const isAny =
          colours.includes(pin) &&
          (await holdsForAll(colours, (each) => starts(each, holdUs, waitUs)));
        return {
          button: isAny ? 'any' : pin,
          holdUs,
          pauseUs: Math.max(waitUs, pauseBefore(course)),
        };
      }),
    );
  }

  async findTimeoutUs(): Promise<number | undefined> {
    const { table, pairs } = this.#game;
    const winsAfter = (us: number): Promise<unknown> => table.win(this.#round, pairs, us);
    if (await winsAfter(LONGEST_TIMEOUT_US)) return undefined;
    const gapUs = gapsOf(this.#round.playback.flashes).at(-1) ?? 0;
    const latestUs = await boundary(table.pace.gapUs + gapUs, LONGEST_TIMEOUT_US, 10e3, winsAfter);
    // The count may begin after the last gap, and a press takes a moment to count. A person chose a round figure.
    const steps = [1e6, 500e3, 250e3, 100e3].map(
      (stepUs) => Math.floor((latestUs + 160e3) / stepUs) * stepUs,
    );
    return steps.find((us) => us >= latestUs - gapUs - 60e3);
  }

  async findDeafUs(): Promise<number> {
    const { table, pairs, rounds } = this.#game;
    const { pace } = table;
    const gapsUs = [300e3, 600e3, 900e3, 1.3e6, 1.8e6].filter((us) => us < pace.gapUs);
    const found = await firstOf(gapsUs, async (gapUs) => {
      table.pace = { ...pace, gapUs };
      const later = rounds.slice(1, -1).slice(0, 3);
      return later.length > 0 && (await holdsForAll(later, (round) => table.win(round, pairs)))
        ? gapUs
        : undefined;
    });
    table.pace = pace;
    return found ?? pace.gapUs;
  }

  /** What follows the round when its last press is this long, and this much later. */
  withLastPress(widthUs: number, laterUs = 0): Promise<Course | undefined> {
    const { table, pairs } = this.#game;
    const pushes = table.pushesFor(this.#round, table.buttonsFor(this.#round, pairs));
    const last = pushes.at(-1) as Push;
    return table.after(this.#round, pushes.with(-1, { ...last, widthUs, us: last.us + laterUs }));
  }

  async findShortestPressUs(): Promise<number | undefined> {
    const found: number[] = [];
    for (const laterUs of [0, 3700, 27_300])
      found.push(
        await boundary(this.#game.table.pace.widthUs, 0, 500, (us) =>
          this.withLastPress(us, laterUs),
        ),
      );
    return Math.max(...found) - Math.min(...found) < 2000 ? Math.max(...found) : undefined;
  }

  /** A game that waits for the release goes on later, the longer its last button is held. */
  async isOnRelease(): Promise<boolean> {
    const [plain, held] = [
      await this.withLastPress(this.#game.table.pace.widthUs),
      await this.withLastPress(900e3),
    ];
    return !!plain && !!held && pauseBefore(held) > pauseBefore(plain) + 200e3;
  }
}

export async function findConduct(game: Solved): Promise<Conduct> {
  const inquiry = new Inquiry(game);
  const [pressed] = game.rounds[0]?.pushes ?? [];
  const unasked = pressed && (await inquiry.newGame([], UNASKED_US));
  const asked = unasked ? undefined : pressed;
  const first = asked && (await inquiry.findStart([], [asked.pin]));
  const again = await inquiry.newGame(inquiry.lost, UNASKED_US);
  const pins = pressed ? [pressed.pin] : game.table.inputs.map(({ pin }) => pin);
  const later = again ? undefined : await inquiry.findStart(inquiry.lost, pins);
  const found = first ?? later ?? (asked && { button: asked.pin, holdUs: asked.widthUs });
  const pauses = [...game.rounds, ...[again ?? [], unasked ?? []].flat()].map(pauseBefore);
  return {
    start: found && {
      button: later?.button ?? found.button,
      holdUs: Math.max(found.holdUs, later?.holdUs ?? 0),
      first: !!asked,
      later: !!later,
    },
    hastens: unasked && pressed.pin,
    oneGame: !again && !later,
    pauseUs: Math.max(...pauses, first?.pauseUs ?? 0, later?.pauseUs ?? 0),
    timeoutUs: await inquiry.findTimeoutUs(),
    deafUs: await inquiry.findDeafUs(),
    shortestPressUs: await inquiry.findShortestPressUs(),
    isOnRelease: await inquiry.isOnRelease(),
  };
}
