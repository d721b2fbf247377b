import { expect } from 'chai';
import { examplePath } from '../../scripts/fixtures.ts';
import { runLab, sketchWith } from '../../testing/labs.ts';
import { checkOf, runVirtual, sketchWith as edited } from '../../testing/verdicts.ts';
import { loadProfile } from '../cli/labs.ts';

const SKETCH = sketchWith(
  `
  const unsigned long us = micros(), ms = us / 1000;
  digitalWrite(2, ms >= 500 && ms < 1500 && !(us >= 700000 && us < 700300) && ms / 5 != 200);
  if (Serial1.available() && Serial1.read() == '\\n') Serial1.println("NO\\x1b");
  static int count;
  if (ms > 2500 && count < 50) Serial1.println(count++);`,
  'pinMode(3, OUTPUT);',
);
const STEPS = `await board.wait('100 ms'); await board.send('GO\\n'); await board.wait('1.9 s');
  await board.mark('later'); await board.wait('100 ms'); await board.send('SECRET\\n'); await board.wait('1 s');`;
const EARLY = 'In "s", from 0.00 s to 2.00 s,';
const EXCHANGE = `${EARLY} the rig typed "GO\\n", and the sketch printed "HI" and "NO\\x1b".`;
const TWICE = 'In "s", the lamp output came on 2 times, at 0.50 s and 1.01 s.';

const CASES = {
  'a count of pulses, which a gap of 0.3 ms does not split': [
    `expect(r.pulses('lamp'), 'One is due.').to.have.lengthOf(1)`,
    `One is due. ${TWICE}`,
  ],
  'a check with no sentence': [`expect(r.pulses('lamp')).to.have.lengthOf(1)`, TWICE],
  'node:assert': [`assert.equal(r.pulses('lamp').length, 1)`, TWICE],
  'the output that was asserted on': [
    `const lamp = r.pulses('lamp'); r.pulses('relay'); expect(lamp, 'One is due').to.have.lengthOf(1)`,
    `One is due. ${TWICE}`,
  ],
  'an output that was never off': [
    `measure('The relay came on after', r.at('later'), r.slice('later').pulses('relay')[0]?.on, atMost('1 s'))`,
    /the relay output was on from the start, and stayed on\. The rig expected to see that the relay came on after 1000 ms or less\.$/,
  ],
  'a duty': [
    `expect(early.duty('lamp'), 'It is dim.').to.be.above(0.9)`,
    /^It is dim\. In "s", from 0\.00 s to 2\.00 s, the lamp output was on for 49\.\d % of the time\.$/,
  ],
  'a wrong line, and nothing from outside the slice': [
    `expect(early.lines().map(({ text }) => text), 'GO is answered.').to.deep.equal(['HI', 'OK'])`,
    `GO is answered. The rig found "NO\\x1b" in place of "OK". ${EXCHANGE}`,
  ],
  'a line that never came': [
    `measure('OK came after', r.start, early.lines('OK')[0], atMost('1 s'))`,
    `The rig expected to see that OK came after 1000 ms or less. The end of that time never came. ${EXCHANGE}`,
  ],
  'a late line': [
    `measure('It came after', r.start, early.lines()[1], atMost('1 ms'))`,
    /^It came after 10\d\.\d ms; allowed up to 1 ms\. .* the rig typed "GO\\n", and/,
  ],
  'many lines': [`expect(r.lines()).to.have.lengthOf(1)`, /"2" and 47 more lines\.$/],
};

describe("a lab's feedback", () => {
  let messages;
  before(async () => {
    const checks = Object.values(CASES).map(([body], at) => `it('c${at}: x', () => { ${body}; });`);
    const spec = `import assert from 'node:assert';
      const r = scenario('s', async (board) => { ${STEPS} });
      describe('lab', () => { let early; beforeEach(() => { early = r.slice(r.start, 'later'); }); ${checks.join('\n')} });`;
    ({ messages } = await runLab(spec, { sketch: SKETCH }));
  });

  for (const [at, [what, [, due]]] of Object.entries(CASES).entries()) {
    it(`is whole sentences for ${what}`, () => {
      if (typeof due === 'string') expect(messages[at]).to.equal(due);
      else expect(messages[at]).to.match(due);
    });
  }

  it('says that a relay was on from the start', async () => {
    const profile = loadProfile(examplePath('console'));
    const sketch = edited(profile.sketch, ['  digitalWrite(RELAY_PIN, HIGH);\n', '']);
    const { result } = await runVirtual({ profile, sketch });
    expect(checkOf(result, 'commands.start').message)
      .to.contain('was on from the start')
      .and.not.contain('rig typed');
  });
});
