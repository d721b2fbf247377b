// A line is one of the game's if it came once at every moment of one kind, and at no other.
import { grouped } from '../../common/lists.ts';
import type { Boot } from '../evidence/boots.ts';
import type { Evidence } from '../evidence/evidence.ts';
import type { GameRound } from '../evidence/played.ts';
import { shapeOf } from '../reader/lookalikes.ts';
import type { LineKind } from '../reader/wording.ts';

/** A stretch in which a line of some kind is due, with the number that it would hold. */
interface Slot {
  boot: Boot;
  fromUs: number;
  toUs: number;
  number?: number;
  /** The line may come here, and need not. */
  isFree?: boolean;
}

interface Printed {
  boot: Boot;
  us: number;
  text: string;
}

/** In the order in which a line is tried for each. */
const PLACEHOLDERS: Record<LineKind, string | undefined> = {
  press: '{index}',
  play: '{n}',
  turn: undefined,
  roundOk: '{n}',
  gameOver: '{score}',
  win: undefined,
  start: undefined,
  ready: undefined,
};
const AT_FLASH_US = 20e3;

function slotsOf(
  round: GameRound,
  winLength: number | undefined,
): Partial<Record<LineKind, Slot[]>> {
  const { boot, index, start, previous, presses, ending, flashes, turnUs, endUs } = round;
  const lastUs = ({ presses: its, turnUs: us }: GameRound): number => its.at(-1)?.start.us ?? us;
  const before = {
    boot,
    fromUs: previous ? lastUs(previous) : boot.reset.us,
    toUs: start.us + AT_FLASH_US,
  };
  const after = { boot, fromUs: lastUs(round), toUs: endUs + AT_FLASH_US };
  const isWin = ending?.won && index === winLength;
  return {
    play: [{ ...before, number: index }],
    start: index === 1 ? [before] : [],
    ready: previous ? [] : [before],
    turn: [
      {
        boot,
        fromUs: flashes.at(-1)?.on.us ?? turnUs,
        toUs: presses[0]?.start.us ?? ending?.us ?? endUs,
        isFree: !ending,
      },
    ],
    press: presses.map(({ colour, start: { us } }, at) => ({
      boot,
      fromUs: us,
      toUs: presses[at + 1]?.start.us ?? endUs,
      number: colour,
      isFree: !ending,
    })),
    roundOk: ending?.won ? [{ ...after, number: index, isFree: isWin }] : [],
    gameOver: ending && !ending.won ? [{ ...after, number: index - 1 }] : [],
    win: isWin ? [after] : [],
  };
}

/** The whole lines of plain text, up to the turn of a boot's last round, which may have been cut short. */
function printedIn({ rounds }: Evidence): Printed[] {
  return rounds
    .filter(({ isLast }) => isLast)
    .flatMap(({ boot, ending, endUs, turnUs }) =>
      boot.otherLines
        .filter(
          ({ us, text }, at, all) =>
            us < (ending ? endUs : turnUs) &&
            text.endsWith('\n') &&
            (all[at - 1]?.text.endsWith('\n') ?? true),
        )
        .map(({ us, text }) => ({ boot, us, text: text.trim() })),
    )
    .filter(({ text }) => /^[ -z|~]{1,72}$/.test(text) && /[a-z]/i.test(text));
}

/** The line as a profile would write it, if these prints fill these slots. */
function templateOf(prints: Printed[], slots: Slot[], placeholder?: string): string | undefined {
  const isIn = ({ boot, us }: Printed, slot: Slot): boolean =>
    boot === slot.boot && us >= slot.fromUs && us < slot.toUs;
  const due = slots.filter(({ isFree }) => !isFree);
  if (due.length < 2 || prints.length < due.length || prints.length > slots.length)
    return undefined;
  const filled = slots.map((slot) => ({ slot, its: prints.filter((print) => isIn(print, slot)) }));
  if (filled.some(({ slot, its }) => its.length > 1 || (its.length === 0 && !slot.isFree)))
    return undefined;
  if (filled.flatMap(({ its }) => its).length < prints.length) return undefined;
  const [{ text } = { text: '' }] = prints;
  const templates = [...text.matchAll(/\d+/g)].map(
    ({ index, 0: digits }) =>
      text.slice(0, index) + placeholder + text.slice(index + digits.length),
  );
  return [...(placeholder === '{index}' ? [] : [text]), ...(placeholder ? templates : [])].find(
    (template) =>
      filled.every(
        ({ slot, its: [print] }) =>
          !print || print.text === template.replace(placeholder ?? '{', String(slot.number)),
      ),
  );
}

export function findLines(runs: Evidence[]): Partial<Record<LineKind, string>> {
  const shapes = grouped(runs.flatMap(printedIn).map((print) => [shapeOf(print), print]));
  const slots = runs.flatMap(({ rounds, profile }) =>
    rounds.map((round) => slotsOf(round, profile.winLength)),
  );
  const lines: Partial<Record<LineKind, string>> = {};
  for (const [kind, placeholder] of Object.entries(PLACEHOLDERS) as [LineKind, string?][]) {
    const its = slots.flatMap((each) => each[kind] ?? []);
    const found = [...shapes].flatMap(([shape, prints]) => {
      const template = templateOf(prints, its, placeholder);
      return template === undefined ? [] : { shape, template };
    });
    const best = found.find(({ template }) => template.includes('{')) ?? found[0];
    if (!best) continue;
    lines[kind] = best.template;
    shapes.delete(best.shape);
  }
  return lines;
}
