// The slips of an AVR's registers, its interrupts and its 16-bit `int`.
import { type Code, numberIn } from '../code.ts';
import { after, before, type Edit, logicEdit, replacing } from '../edit.ts';
import { above, child, isInSetup, isWritten, type Syntax } from '../syntax.ts';
import type { Hints } from './hints.ts';
import { inserting } from './statements.ts';
import { grouped } from './tokens.ts';

const PORT = /^(PORT|PIN|DDR)([B-D])$/;
/** A register, a bit or a vector, round the place at which it differs from its neighbours. */
const NUMBERED =
  /^((?:CS|WGM|ISC|COM\d[AB])\d?|(?:P|DD|PORT|PIN)[B-D]|ADPS|REFS|MUX|PCIE|PCMSK|(?:PC)?INT|TIMSK|TOIE)(\d)(_vect)?$|^((?:TCCR|OCR|OCIE)\d|TIMER\d_COMP)([AB])(_vect)?$/;
const REGISTER = /^((PORT|DDR)[B-D]|TCCR|TIMSK|EI[CM]|PC(ICR|MSK)|AD[CM]|UCSR)/;
/** By a word that a sketch has, the statement that must go with it. */
const NEEDS: [RegExp, string][] = [
  [/^TIMER(\d)_COMP([AB])_vect$/, 'TIMSK$1 |= _BV(OCIE$1$2);'],
  [/^TIMER(\d)_OVF_vect$/, 'TIMSK$1 |= _BV(TOIE$1);'],
  [/^INT(\d)_vect$/, 'EIMSK |= _BV(INT$1);'],
  [/^PCINT(\d)_vect$/, 'PCICR |= _BV(PCIE$1);'],
  [/^OCR1A$/, 'TCCR1B |= _BV(WGM12);'],
  [/^OCR([02])A$/, 'TCCR$1A |= _BV(WGM$11);'],
  [/^(cli|noInterrupts)$/, 'sei();'],
];
const INT_MOST = 32767;

function neighboursOf(word: string): string[] {
  const [, role, port] = PORT.exec(word) ?? [];
  if (role)
    return [
      ...['PORT', 'PIN', 'DDR'].map((each) => each + port),
      ...[...'BCD'].map((each) => role + each),
    ];
  const [stem, place, end = ''] = NUMBERED.exec(word)?.slice(1).filter(Boolean) ?? [];
  if (place === undefined) return [];
  const places = /\d/.test(place)
    ? [-2, -1, 1, 2].map((step) => Number(place) + step).filter((at) => at >= 0)
    : ['A', 'B'];
  return places.map((each) => `${stem}${each}${end}`);
}

export function* registers(code: Code, { isAvr }: Hints): Iterable<Edit> {
  if (!isAvr) return;
  for (const node of code
    .ofType('identifier', 'type_identifier')
    .filter((each) => !code.resolve(each)))
    for (const other of neighboursOf(node.text))
      if (other !== node.text) yield logicEdit(6, replacing(node, other));
  const writes = code.ofType('assignment_expression').filter(({ text }) => REGISTER.test(text));
  for (const node of writes) {
    const [operator, right] = [child(node, 'operator'), child(node, 'right')];
    if (!operator || !right) continue;
    if (operator.text === '&=' && !right.text.includes('~'))
      yield logicEdit(100, replacing(right, `~${grouped(right).replace(/^!/, '')}`));
    if (operator.text !== '&=')
      for (const other of ['=', '|=', '^='].filter((each) => each !== operator.text))
        yield logicEdit(8, replacing(operator, other));
    // The core's init() has set each timer up for analogWrite().
    const timer = /^TCCR\d/.exec(node.text)?.[0];
    const isFirst = timer && writes.find(({ text }) => text.startsWith(timer)) === node;
    const uncleared = [...'AB'].filter(
      (each) => !writes.some(({ text }) => new RegExp(`^${timer}${each} *=`).test(text)),
    );
    if (isFirst && node.parent && uncleared.length > 0)
      yield {
        ...logicEdit(
          40,
          inserting(code, node.parent, uncleared.map((each) => `${timer}${each} = 0;`).join(' ')),
        ),
        kind: 'set-up',
      };
  }
}

/** A handler that is never enabled, a timer that is never told to start again, and interrupts that are left off. */
export function* enablings(code: Code, { isAvr }: Hints): Iterable<Edit> {
  const words = new Set(code.ofType('identifier', 'type_identifier').map(({ text }) => text));
  const last = code.ofType('compound_statement').find(isInSetup)?.children.at(-1);
  if (!isAvr || !last) return;
  for (const word of words) {
    for (const [sign, needed] of NEEDS.filter(([each]) => each.test(word))) {
      const text = word.replace(sign, needed);
      const isThere = words.has(/(\w+)\W*$/.exec(text)?.[1] ?? '');
      yield {
        splices: [inserting(code, last, text)],
        kind: 'missing-statement',
        odds: isThere ? 4 : 60,
      };
    }
  }
}

/** Two `int`s are multiplied in 16 bits, whatever the product is stored in. */
export function* products(code: Code, { isAvr }: Hints): Iterable<Edit> {
  if (!isAvr) return;
  const valueOf = (node?: Syntax): number =>
    numberIn((node && code.resolve(node)?.value?.text) ?? node?.text) ?? NaN;
  for (const node of code.ofType('binary_expression')) {
    const [left, right] = [child(node, 'left'), child(node, 'right')];
    const product = valueOf(left) * valueOf(right);
    const literal = [right, left].find((each) => /^\d+$/.test(each?.text ?? ''));
    if (literal && child(node, 'operator')?.text === '*' && !(product <= INT_MOST))
      yield {
        ...logicEdit(product > INT_MOST ? 100 : 6, after(literal, 'L')),
        kind: 'narrow-type',
      };
  }
}

/** The compiler need not read again what only a handler changes. */
export function* volatiles(code: Code): Iterable<Edit> {
  const handlers = code
    .ofType('call_expression')
    .filter(({ text }) => text.startsWith('attachInterrupt'))
    .flatMap((call) => code.namesIn(call));
  const isInHandler = (use: Syntax): boolean => {
    const around = above(use, 'function_definition');
    return (
      !!around &&
      (around.text.startsWith('ISR') || handlers.some(({ declaration }) => declaration === around))
    );
  };
  for (const { scope, declaration, uses } of code.names)
    if (
      !scope &&
      !declaration.text.includes('volatile') &&
      uses.some((use) => isWritten(use) && isInHandler(use))
    )
      yield logicEdit(100, before(declaration, 'volatile '));
}
