import { stripVTControlCharacters } from 'node:util';
import { expect } from 'chai';
import fc from 'fast-check';
import { formatResult } from './terminal.ts';
import {
  check,
  flash,
  HOSTILE_TEXTS,
  LONG_FLASH_EVENTS,
  resultOf,
  runSaying,
  traceOf,
} from './testing/sample.ts';

const trace = traceOf(LONG_FLASH_EVENTS);
const plain = { colour: false, columns: 80 };

describe('formatResult', () => {
  it('draws the edge beside the window that it missed', () => {
    expect(formatResult(resultOf(), trace, { colour: false, columns: 60 })).to.contain(
      [
        '    console          │PLAY 1',
        '    green LED      ▁▁▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▁▁▁▁▁▁▁',
        '    452.0 ms         ├───────────────────────────────┤',
        '    allowed                       393 to 407 ms ╞╡',
        '                                        45.0 ms late ^',
      ].join('\n'),
    );
  });

  it('draws nothing for a check that was made on another bench', () => {
    const checks = [check('a.b', 'fail', { measurements: [flash(452)], bench: 'virtual' })];
    expect(formatResult(resultOf({ checks }), trace, plain)).not.to.contain('green LED');
  });

  it('ends with the cause, the notes, the skipped checks and the verdict', () => {
    expect(formatResult(resultOf(), trace, plain)).to.match(
      /The flashes.*The advice.*The note.*Skipped.*timeout\.later.*\nChecks: 1 failed.*\nFAIL: The summary\.\n$/s,
    );
  });

  it('gives the passes one line, and their figures only when verbose', () => {
    const checks = ['a.b', 'a.c'].map((id) => check(id, 'pass', { measurements: [flash(400)] }));
    const textFor = (verbose) =>
      formatResult(resultOf({ verdict: 'pass', checks }), trace, { ...plain, verbose });
    expect(textFor(true)).to.contain('✓ a.c: The rule of a.c\n    400.0 ± 0.1 ms, allowed');
    expect(textFor(false)).to.contain('\n✓ Passed: a 2/2\n\n').and.not.contain('400.0');
  });

  const many = (status, changes) =>
    [...'abcdefg'].map((name, index) => check(`${index < 3 ? 'x' : 'y'}.${name}`, status, changes));

  it('names a failure once for all the checks that it blocked', () => {
    const checks = many('blocked', { blockedBy: 'build.compiles' });
    expect(formatResult(resultOf({ checks }), trace, plain)).to.contain(
      '⊘ Blocked by build.compiles: 7 checks in x and y\n',
    );
  });

  it('does not bury a reason under the checks that it left undecided', () => {
    const textFor = (verdict) =>
      formatResult(resultOf({ verdict, checks: many('inconclusive') }), trace, plain);
    expect(textFor('error')).to.contain('evidence: 7 checks').and.not.contain('The finding');
    expect(textFor('inconclusive'))
      .to.contain('The finding of x.a.')
      .and.contain('evidence: 6 checks');
  });

  it('says the same with colour as without', () => {
    const coloured = formatResult(resultOf(), trace, { ...plain, colour: true });
    expect(coloured).to.contain('\x1b[1;31mFAIL');
    expect(stripVTControlCharacters(coloured)).to.equal(formatResult(resultOf(), trace, plain));
  });

  it('keeps within the width, whatever the time and its limits', () => {
    const ms = fc.integer({ min: -5000, max: 60_000 });
    const limit = fc.option(ms, { nil: undefined });
    const limits = fc.record({ min: limit, max: limit });
    const property = fc.property(ms, limits, fc.integer({ min: 40, max: 200 }), (...drawn) => {
      const [value, limits, columns] = drawn;
      const measurements = [flash(value, { limits, status: 'fail' })];
      const checks = [check('a.b', 'fail', { measurements, message: 'word '.repeat(50) })];
      const lines = formatResult(resultOf({ checks }), trace, { ...plain, columns }).split('\n');
      expect(lines.filter(({ length }) => length > columns)).to.deep.equal([]);
    });
    fc.assert(property, { seed: 1 });
  });

  it("lets no sketch's text control the terminal or a CI runner, wherever it wraps", () => {
    const { result, trace } = runSaying(HOSTILE_TEXTS.join(' '));
    for (let columns = 40; columns <= 100; columns++) {
      const text = formatResult(result, trace, { colour: false, columns });
      expect(text).to.contain('\\x1b[2J');
      expect(text.replaceAll('\n', '')).not.to.match(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/u);
      expect(text).not.to.match(/^\s*::|##\w*\[|\[\[ATTACHMENT/m);
    }
  });
});
