import { tokensIn } from '../rig/judge/source.ts';

/** One small change to one line of a sketch. */
export interface Mutant {
  /** From 1. */
  line: number;
  /** `column: from -> to`. */
  change: string;
  text: string;
}

const SWAPS: Record<string, string> = {
  '>=': '>',
  '>': '>=',
  '<=': '<',
  '<': '<=',
  '==': '!=',
  '!=': '==',
  '&&': '||',
  '||': '&&',
  '+': '-',
  '-': '+',
  HIGH: 'LOW',
  LOW: 'HIGH',
  true: 'false',
  false: 'true',
  INPUT_PULLUP: 'INPUT',
};
const TOKEN =
  /(?<= )(?:[<>=!]=|&&|\|\||[<>+-])(?= )|\b(?:HIGH|LOW|true|false|INPUT_PULLUP)\b|(?<![\w.])\d+(?![\d.x])/g;
const STATEMENT =
  /^\s+(?!(?:for|else|case|return|const|static|unsigned|int|long|bool|byte|char|auto)\b)[\w.[\]>-]+\s*(?:\(|[-+]?=|\+\+).*;\s*$/;

/** A count moves by one, and a time by enough to leave any tolerance. */
const otherNumber = (digits: string): string =>
  String(Number(digits) < 20 ? Number(digits) + 1 : Math.round(Number(digits) * 1.4));

/** Every change of one constant or operator, and every removal of one statement. */
export async function mutantsOf(text: string): Promise<Mutant[]> {
  const lines = text.split('\n');
  let code = text;
  for (const { type, start, text: token } of await tokensIn(text)) {
    if (type === 'number_literal') continue;
    code = code.slice(0, start) + token.replace(/[^\n]/g, ' ') + code.slice(start + token.length);
  }
  return code.split('\n').flatMap((bare, index) => {
    const original = lines[index] ?? '';
    const mutant = (change: string, line: string): Mutant => ({
      line: index + 1,
      change,
      text: lines.with(index, line).join('\n'),
    });
    const changes = [...bare.matchAll(TOKEN)].map(({ 0: from, index: at }) => {
      const to = SWAPS[from] ?? otherNumber(from);
      return mutant(
        `${at + 1}: ${from} -> ${to}`,
        original.slice(0, at) + to + original.slice(at + from.length),
      );
    });
    return STATEMENT.test(bare) ? [...changes, mutant('removed', ';')] : changes;
  });
}
