import { rejects } from 'node:assert/strict';
import { join } from 'node:path';
import { expect } from 'chai';
import { examplePath } from '../../../scripts/fixtures.ts';
import { labWith, sketchWith as smallSketch } from '../../../testing/labs.ts';
import { scratch } from '../../../testing/scratch.ts';
import { idsWith, runVirtual, sketchWith } from '../../../testing/verdicts.ts';
import { loadProfile } from '../../cli/labs.ts';
import { packagePath } from '../../common/package.ts';
import { rejudge } from '../../run/rejudge.ts';
import { loadSpecs } from '../check-specs.ts';
import { judge } from '../judge.ts';

const WASHER = loadProfile(packagePath('fixtures', 'washer', 'lab.yaml'));
const CROSSING = loadProfile(examplePath('crossing'));
const washer = (name) => packagePath('fixtures', 'washer', 'faulty', `${name}.ino`);
const edited = (profile, ...changes) => ({
  profile,
  sketch: sketchWith(profile.sketch, ...changes),
});
const charged = ({ mark }) => mark.losses.map(({ cause }) => cause);

describe('a mistake in any lab', () => {
  for (const [what, options, cause, band, line] of [
    [
      'two swapped outputs',
      () => ({ profile: WASHER, sketch: washer('swapped-hot-cold') }),
      'swapped-pins',
      [75, 90],
      2,
    ],
    [
      'a wrong time in three checks',
      () => ({ profile: WASHER, sketch: washer('short-dry') }),
      'wrong-duration',
      [78, 92],
    ],
    [
      'an inverted output',
      () =>
        edited(
          WASHER,
          ['phase != IDLE', 'phase == IDLE'],
          ['  pinMode(START', '  digitalWrite(LOCK, HIGH);\n  pinMode(START'],
        ),
      'inverted-logic',
      [75, 90],
    ],
    [
      'outputs that are all inverted',
      () =>
        edited(CROSSING, [
          'enum Phase',
          '#define digitalWrite(pin, on) digitalWrite(pin, !(on))\nenum Phase',
        ]),
      'inverted-logic',
      [75, 90],
    ],
    [
      'an inverted button',
      () => edited(WASHER, ['== LOW', '== HIGH']),
      'inverted-logic',
      [75, 90],
      30,
    ],
    [
      'a first line that is never printed',
      () => edited(loadProfile(examplePath('console')), ['Serial1.println("READY");', '']),
      'missing-line',
      [65, 85],
    ],
    [
      'a misspelt line',
      () => edited(CROSSING, ['"WALK"', '"Walk!"']),
      'misspelt-line',
      [90, 97],
      31,
    ],
  ]) {
    it(`such as ${what} is named, and costs once`, async () => {
      const outDir = scratch();
      const { result } = await runVirtual({
        ...options(),
        outDir,
        repair: line && { isShown: true },
      });
      expect(charged(result)).to.deep.equal([cause]);
      expect(result.mark.mark).to.be.within(...band);
      if (line) expect(result.causes[0].source[0].line).to.equal(line);
      expect((await rejudge(join(outDir, 'trace.jsonl'), options())).result).to.deep.equal(result);
    });
  }

  it('is worked round where a scenario waits for the misspelt line', async () => {
    const spec = `const r = scenario('s', async (board) => { await board.line('HI THERE'); await board.wait('1 s'); });
      describe('own', () => it('count: a', () => expect(r.lines().map(({ text }) => text)).to.deep.equal(['HI', 'HI THERE', 'COUNT 2'])));`;
    const sketch = smallSketch('', 'Serial1.println("Hi there"); Serial1.println("Count: 2");');
    const { result } = await runVirtual({ profile: loadProfile(labWith(spec, { sketch })) });
    expect(charged(result)).to.deep.equal(['misspelt-line', 'misspelt-line']);
    expect(idsWith(result, 'pass')).to.include('own.count');
  });

  it('gets no first line from the bench where the sketch does nothing else', async () => {
    const profile = loadProfile(examplePath('console'));
    const sketch = join(
      scratch({ 'a.ino': 'void setup() { Serial1.begin(9600); }\nvoid loop() {}' }),
      'a.ino',
    );
    const { result } = await runVirtual({ profile, sketch });
    expect(charged(result)).to.deep.equal(['does-nothing']);
  });

  it('is no swap where the source names its pins rightly, though one would mend it', async () => {
    const stuck = [
      'digitalWrite(WALK_PIN, phase == WALK)',
      'if (phase == WALK) digitalWrite(WALK_PIN, HIGH)',
    ];
    const { trace } = await runVirtual(edited(CROSSING, stuck));
    expect(trace.events.filter(({ type }) => type === 'workaround')).to.deep.equal([]);
  });

  it('is no swap in a game that then wins no more than before', async () => {
    const shadowed = [
      ['  answered = 0;', '  int answered = 0;'],
      ['answered < length', 'answered != length'],
    ];
    const { result } = await runVirtual(edited(loadProfile(), ...shadowed));
    expect(charged(result)).to.not.include('swapped-pins');
  });
});

describe('a crossing that is built on delay()', () => {
  it('is marked for a broken rule, and not only for the points of one check', async () => {
    const { result } = await runVirtual(
      edited(
        CROSSING,
        ['enter(WALK, now);', 'enter(WALK, now);\n    delay(WALK_MS);'],
        ['enter(AMBER, now);', 'enter(AMBER, now);\n    delay(AMBER_MS);'],
      ),
    );
    expect(result.causes[0]).to.include({ id: 'delay-call', kind: 'throughout' });
    expect(result.mark.mark).to.be.within(55, 75);
  });
});

describe('a washer', () => {
  const inSetUp = (code) => edited(WASHER, ['void setup() {', `void setup() { ${code}`]);

  it('that is still in setup() at the press is told so', async () => {
    const { result } = await runVirtual(inSetUp('delay(2000);'));
    expect(result.causes.map(({ title }) => title)).to.deep.equal([
      'The press came during setup()',
    ]);
    expect(result.causes[0].evidence).to.match(/pressed after 1000 ms, .* ended at 20\d\d ms\.$/);
    expect(result.causes[0].source[0].line).to.equal(20);
  });

  it('may wait for Serial, since the lab has no console', async () => {
    const { result } = await runVirtual(inSetUp('Serial.begin(9600); while (!Serial);'));
    expect([result.verdict, result.mark.mark]).to.deep.equal(['pass', 100]);
    expect(result.notes.join()).to.contain('waits for a computer on Serial');
  });

  it('may turn a lamp off in one state, and on again in the next', async () => {
    const sketch = packagePath('fixtures', 'washer', 'correct', 'switch-fsm.ino');
    const { result } = await runVirtual({ profile: WASHER, sketch });
    expect([result.verdict, result.mark.mark]).to.deep.equal(['pass', 100]);
  });
});

describe("a lab's own mistake", () => {
  const CHECKS = `import { mistake } from 'simon-rig'; const r = scenario('s', (board) => board.wait('1 s'));
    describe('own', () => { for (const name of ['a', 'b', 'c']) it(name + ': x', () => expect(r.lines(), name + ' failed.').to.have.lengthOf(5)); });`;
  const labOf = (fields, yaml = '') =>
    loadProfile(
      labWith(
        `${CHECKS}\nmistake('shy', { explains: ['own.a', 'own.b'], title: 'It is shy', advice: 'Speak up.', ${fields} });`,
        { yaml },
      ),
    );
  let trace;
  before(async () => ({ trace } = await runVirtual({ profile: labOf('') })));

  it('explains its checks, hides others, and takes a cap', async () => {
    const fields = `sign: () => r.lines().length, hides: ['own.c'], evidence: ({ sign, check }) => sign + ' line for ' + check.id`;
    const result = await judge(trace, labOf(fields, 'caps: { shy: 5 }'));
    expect(result.causes).to.deep.equal([
      {
        id: 'shy',
        title: 'It is shy',
        evidence: '1 line for own.a',
        advice: 'Speak up.',
        checks: ['own.a', 'own.b'],
      },
    ]);
    expect([idsWith(result, 'blocked'), result.mark.mark]).to.deep.equal([['own.c'], 5]);
  });

  it('is not named without its sign', async () => {
    const result = await judge(trace, labOf(`sign: ({ failed }) => !failed('own.c')`));
    expect([result.causes, idsWith(result, 'fail').length]).to.deep.equal([[], 3]);
  });

  it('leaves the mark open if it throws, and says where', async () => {
    const result = await judge(trace, labOf('sign: () => r.nothing()'));
    expect(result.checks.find(({ id }) => id === 'own.a').message).to.contain(
      'The mistake shy threw at lab.spec.js:4',
    );
    expect(result.mark.mark).to.equal(undefined);
  });

  for (const [fields, message] of [
    [`explains: ['own.z']`, /lab.spec.js:4: the mistake shy names own.z, which is no check/],
    [`advise: 'x'`, /lab.spec.js:4: The mistake shy has no field advise/],
    ['title: 1', /needs a title and advice/],
  ]) {
    it(`is refused with ${fields}`, () => rejects(loadSpecs(labOf(fields)), message));
  }
});
