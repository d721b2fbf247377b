import { writeFileSync } from 'node:fs';
import { expect } from 'chai';
import { runLab, sketchWith } from '../../testing/labs.ts';
import { checkOf } from '../../testing/verdicts.ts';
import { judge } from '../judge/judge.ts';
import { needsOfScenarios } from './play-scenarios.ts';

const oneCheck = (steps, body) =>
  `describe('lab', () => { const r = scenario('it', async (board) => { ${steps} }); it('one: holds', () => { ${body} }); });`;

async function expectToHold(sketch, steps, body) {
  const { statuses, messages } = await runLab(oneCheck(steps, body), { sketch });
  expect(statuses, messages.join()).to.deep.equal({ 'lab.one': 'pass' });
}

describe('a scenario', () => {
  const follows = sketchWith('digitalWrite(2, !digitalRead(8));');

  it('starts with the sketch, and times waits, presses and bounce exactly', () =>
    expectToHold(
      follows,
      `await board.wait('2 s'); await board.mark('a');
       await board.press('key', { hold: '30 ms', bounce: '4 ms' }); await board.mark('b'); await board.wait(500);`,
      `const [{ down, up }] = r.presses('key');
       expect([r.at('a'), down, up].map(({ us }) => us - r.start.us)).to.deep.equal([2e6, 2004e3, 2038e3]);
       expect(r.at('b').us - up.us).to.be.within(0, 1);
       expect(r.edges('lamp').length).to.be.above(5);`,
    ));

  it('waits for a level from the very edge, and not at all if it holds', () =>
    expectToHold(
      sketchWith('digitalWrite(2, millis() % 1000 >= 990);'),
      `await board.until('lamp', 'off'); await board.mark('off'); await board.until('lamp', 'on');
       await board.until('lamp', 'off'); await board.until('lamp', 'on'); await board.press('key');`,
      `expect(r.at('off').us).to.equal(r.start.us);
       measure('The press followed', r.pulses('lamp')[1].on, r.presses('key')[0].down, between(0, 100));`,
    ));

  it('gives each matching line once, even one that has come or that is printed in pieces', () =>
    expectToHold(
      sketchWith(
        '',
        'Serial1.println(" n=1 "); Serial1.print("n"); delay(300); Serial1.println("=2");',
      ),
      `await board.wait('100 ms');
       for (let n = 0; n < 2; n++) await board.mark((await board.line(/^n=\\d$/g)).text);`,
      `expect(r.lines().map(({ text }) => text)).to.deep.equal(['HI', 'n=1', 'n=2']);
       expect(r.lines('n=')).to.deep.equal([]);
       measure('The second came after', r.at('n=1'), r.at('n=2'), atLeast('200 ms'));`,
    ));

  it('sets voltages, and records PWM by its duty and by its edges', () =>
    expectToHold(
      sketchWith('analogWrite(2, analogRead(A0) / 4);'),
      `await board.wait('50 ms'); await board.set('knob', 0.825); await board.wait('10 ms');
       await board.mark('a'); await board.wait('1 s');`,
      `expect(r.slice(r.start, 'a').duty('lamp')).to.be.closeTo(0.25 / 6, 0.002);
       expect(r.slice('a').duty('lamp')).to.be.closeTo(0.25, 0.005);
       expect(r.slice('a').pulses('lamp')).to.have.lengthOf(500);`,
    ));

  it('presses to HIGH against a resistor, and takes an active-low output as off until it is driven', () =>
    expectToHold(
      sketchWith(
        'if (digitalRead(9)) { pinMode(3, OUTPUT); digitalWrite(3, LOW); }',
        'pinMode(9, INPUT);',
      ),
      `await board.wait('1 s'); await board.press('mode');`,
      `expect(r.pulses('relay')).to.have.lengthOf(1).and.not.have.nested.property('0.off');
       measure('It came on after', r.presses('mode')[0].down, r.edges('relay')[0], atMost('1 ms'));`,
    ));

  it('does not take the set-up of an active-low output for a pulse', () =>
    expectToHold(
      sketchWith('digitalWrite(3, millis() / 500 != 1);', 'pinMode(3, OUTPUT);'),
      `await board.wait('2 s');`,
      `expect(r.pulses('relay')).to.have.lengthOf(1);`,
    ));

  it('takes an output that is rewritten on every pass for one pulse, and keeps its duty', () =>
    expectToHold(
      sketchWith('digitalWrite(2, LOW); if (millis() < 1000) digitalWrite(2, HIGH);'),
      `await board.until('lamp', 'on'); await board.until('lamp', 'off'); await board.mark('off'); await board.wait('1 s');`,
      `expect(r.pulses('lamp')).to.have.lengthOf(1);
       measure('It went off after', r.start, r.at('off'), around('1 s'));
       expect(r.slice(r.start, 'off').duty('lamp')).to.be.closeTo(0.5, 0.03);`,
    ));

  it('hears a rare line in a flood', () =>
    expectToHold(
      sketchWith(
        'Serial1.println(millis()); static bool said; if (!said && millis() > 30000) said = Serial1.println("DONE");',
      ),
      `await board.line('DONE', '40 s');`,
      `expect(r.lines('DONE')).to.have.lengthOf(1);`,
    ));

  it('fails the first check that reads it once a wait runs out, and blocks the others', async () => {
    const { statuses, messages } = await runLab(`describe('lab', () => {
      const r = scenario('waiting', (board) => board.until('lamp', 'on', '2 s'));
      const other = scenario('another', (board) => board.line('HI'));
      it('one: a', () => expect(r.edges('lamp')).to.deep.equal([]));
      it('two: b', () => expect(r.lines()).to.have.lengthOf(1));
      it('three: c', () => expect(other.lines()).to.have.lengthOf(1));
    });`);
    expect(statuses).to.deep.equal({
      'lab.one': 'fail',
      'lab.two': 'blocked',
      'lab.three': 'pass',
    });
    expect(messages[0]).to.equal(
      'In "waiting", the rig waited 2000 ms for the lamp output to come on, and it did not.',
    );
  });

  it('fails a measurement whose moment never came, with a sentence', async () => {
    const { statuses, messages } = await runLab(
      oneCheck(
        `await board.wait('1 s');`,
        `measure('It came on after', r.start, r.pulses('lamp')[0]?.on, atMost('1 s'));`,
      ),
    );
    expect(statuses).to.deep.equal({ 'lab.one': 'fail' });
    expect(messages[0]).to.match(/did not come on\. .* that it came on after 1000 ms or less\.$/);
  });

  for (const [mistake, steps, message] of [
    [
      'an unknown signal',
      `await board.press('lamp');`,
      /lab.spec.js:2: .*no button "lamp"; it has "key" and "mode"/,
    ],
    ['a duration with no unit', `await board.wait('5');`, /lab.spec.js:2: "5" is no duration/],
    ['too many volts', `await board.set('knob', 5);`, /lab.spec.js:2: .*3\.3/],
    [
      'a call that is not awaited',
      `board.wait('1 s'); await board.wait('1 s');`,
      /await each call/,
    ],
    ['no end', `for (;;) await board.wait('1 min');`, /lab.spec.js:2 lasts over 10 minutes/],
  ]) {
    it(`with ${mistake} is the lab's fault`, async () => {
      const { result, messages } = await runLab(
        oneCheck(steps, `expect(r.lines()).to.deep.equal([]);`),
      );
      expect(result.verdict).to.equal('inconclusive');
      expect(messages[0]).to.match(message).and.contain("the lab's fault");
    });
  }

  describe('in a saved trace', () => {
    const spec = (steps) =>
      oneCheck(
        `${steps} await board.wait('1 s');`,
        `expect(r.pulses('lamp')).to.have.lengthOf(1);`,
      );
    const pressed = spec(`await board.wait('50 ms'); await board.press('key');`);
    const onBoard = ({ header }, events) => ({
      header: { ...header, bench: { kind: 'serial', clockError: 0, can: ['reset'] } },
      events,
    });

    it('is not judged once its function has changed', async () => {
      const { profile, trace } = await runLab(pressed, { sketch: follows });
      writeFileSync(
        profile.specs[0],
        `import { expect } from 'chai'; import { scenario } from 'simon-rig'; ${spec('')}`,
      );
      expect(checkOf(await judge(trace, profile), 'lab.one'))
        .to.include({ status: 'inconclusive' })
        .and.have.property('message')
        .that.contains('Play the sketch again');
    });

    it('fails nothing on a gap, nor on a wire that may be loose', async () => {
      const { profile, trace } = await runLab(pressed, { sketch: follows });
      const dark = trace.events.filter(({ type }) => type !== 'output');
      const loss = { type: 'loss', us: 0, what: 'outputs', reason: 'a test' };
      const verdicts = [
        { ...trace, events: dark },
        { ...trace, events: [loss, ...dark] },
        onBoard(trace, dark),
      ];
      const results = await Promise.all(verdicts.map((each) => judge(each, profile)));
      expect(results.map(({ verdict }) => verdict)).to.deep.equal([
        'fail',
        'inconclusive',
        'inconclusive',
      ]);
      expect(results[2].causes[0].id).to.equal('loose-wire');
    });

    it('is undecided where the bench could not play it, or else taken from the source', async () => {
      const { profile, trace } = await runLab(spec(`await board.set('knob', 3);`), {
        sketch: sketchWith('digitalWrite(2, analogRead(A0) > 500);'),
      });
      expect(await needsOfScenarios(profile)).to.deep.equal([{ id: 'it', needs: ['set-voltage'] }]);
      const events = trace.events.map((event) =>
        event.type === 'scenario-end' ? { ...event, lacks: 'set-voltage' } : event,
      );
      const alone = await judge(onBoard(trace, events), profile);
      expect([alone.verdict, checkOf(alone, 'lab.one').status]).to.deep.equal([
        'inconclusive',
        'inconclusive',
      ]);
      const both = await judge(
        onBoard(trace, [...events, { type: 'source-run', events: trace.events }]),
        profile,
      );
      expect(checkOf(both, 'lab.one')).to.include({ status: 'pass', bench: 'virtual' });
    });
  });
});
