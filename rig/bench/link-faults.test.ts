import { expect } from 'chai';
import fc from 'fast-check';
import { RigError } from '../common/errors.ts';
import { Random } from '../common/random.ts';
import { rigErrorOf } from '../probe/testing/rig-error.ts';
import { LEDS, pass, scriptedBench } from './testing/scripted-bench.ts';

const STEP_US = 3000;

/** A bench whose first button is held for a minute. */
async function holding(options) {
  const scripted = await scriptedBench(options);
  const us = scripted.bench.earliestUs();
  scripted.bench.play('button0', [us, us + 60e6]);
  await pass(scripted.bench, 10_000);
  expect(scripted.bare.board.driveOf(2)).to.equal('low');
  return scripted;
}

/** Lines, LED edges and presses, one of each every few ms, with the truth of all three. */
function busy({ bare, bench, print, soonUs }, steps) {
  const startUs = soonUs();
  const truth = Array.from({ length: steps }, (_, step) => {
    const us = startUs + step * STEP_US;
    const [text, on] = [`PLAY ${100 + step}\r\n`, Math.floor(step / 8) % 2 === 0];
    print(text, us);
    if (step % 8 === 0) bare.setLevel(LEDS[0], on, us);
    return { us: bare.probeUs(us), text, on, changes: step % 8 === 0 };
  });
  const pressUs = bench.earliestUs();
  for (let us = pressUs; us < pressUs + steps * STEP_US; us += 50_000)
    bench.play('button1', [us, us + 25_000]);
  return truth;
}

function expectTrueOrLost({ bare, of }, truth) {
  const isLost = (what, us) =>
    of('loss').some((loss) => loss.what === what && loss.us <= us && us <= loss.endUs);
  const near = (event, us) => Math.abs(event.us - us) <= event.errorUs;
  const isLine = (line, { us, text }) => line.text === text && near(line, us);
  const isEdge = (led, { us, on }) => led.on === on && near(led, us);
  for (const line of of('line'))
    expect(
      truth.some((sent) => isLine(line, sent)),
      line.text,
    ).to.equal(true);
  for (const led of of('output')) {
    expect(truth.some((sent) => sent.changes && isEdge(led, sent))).to.equal(true);
  }
  for (const sent of truth) {
    const lineLost = isLost('console', sent.us) || isLost('console', sent.us + 1000);
    expect(lineLost || of('line').some((line) => isLine(line, sent)), sent.text).to.equal(true);
    if (!sent.changes) continue;
    expect(isLost('outputs', sent.us) || of('output').some((led) => isEdge(led, sent))).to.equal(
      true,
    );
  }
  for (const drive of bare.drives) {
    const us = bare.probeUs(drive.us);
    expect(isLost('buttons', us) || of('button').some((edge) => near(edge, us))).to.equal(true);
  }
  expect(of('button').at(-1)?.pressed ?? false).to.equal(false);
}

describe('the serial bench on a bad link', () => {
  it('never turns damaged or dropped bytes into a wrong event, and says what it lost', async () => {
    const fault = fc.record({
      pipe: fc.constantFrom('toHost', 'toProbe'),
      kind: fc.constantFrom('corrupt', 'drop'),
      bytes: fc.integer({ min: 1, max: 60 }),
      afterUs: fc.nat(150_000),
    });
    let losses = 0;
    const holds = async (faults, seed) => {
      const scripted = await scriptedBench();
      const { bare, bench } = scripted;
      const random = new Random(seed);
      for (const { pipe, kind, bytes, afterUs } of faults) {
        bare.board.at(bare.nowUs() + afterUs, () => bare[pipe].damage(kind, bytes, random));
      }
      const truth = busy(scripted, 50);
      await pass(bench, 300_000);
      expectTrueOrLost(scripted, truth);
      losses += scripted.of('loss').length;
    };
    const faults = fc.array(fault, { minLength: 1, maxLength: 4 });
    await fc.assert(fc.asyncProperty(faults, fc.nat(), holds), { seed: 1, numRuns: 40 });
    expect(losses).to.be.above(0);
  });

  it('loses nothing with a report that held no event', async () => {
    const { bare, bench, of } = await scriptedBench();
    bare.toHost.damage('drop', 100, new Random(1));
    await pass(bench, 200_000);
    expect(of('loss')).to.deep.equal([]);
  });

  it('sends a damaged press again, and it is played once', async () => {
    const { bare, bench, of } = await scriptedBench();
    bare.toProbe.damage('corrupt', 3, new Random(1));
    const us = bench.earliestUs() + 100_000;
    bench.play('button0', [us, us + 30_000]);
    await pass(bench, 200_000);
    expect(of('button')).to.have.length(2);
    expect(of('loss')).to.deep.equal([]);
  });

  it('comes through a short stall with its evidence whole', async () => {
    const scripted = await scriptedBench();
    scripted.bare.toHost.stall(600_000);
    const truth = busy(scripted, 30);
    await pass(scripted.bench, 700_000);
    expectTrueOrLost(scripted, truth);
    expect(scripted.of('loss')).to.deep.equal([]);
  });

  it('reports a press that the probe let go of in a long stall', async () => {
    const { bare, bench, of } = await scriptedBench();
    const us = bench.earliestUs();
    bench.play('button0', [us, us + 1.5e6]);
    await pass(bench, 10_000);
    bare.toProbe.stall(2e6);
    await pass(bench, 2.5e6);
    expect(of('button')[1].us - us).to.be.below(1.1e6);
    expect(of('loss')).to.have.length(1);
    expect(of('loss')[0]).to.include({ what: 'buttons', us, endUs: us + 1.5e6 });
  });

  for (const [name, cause, words] of [
    ['is unplugged', (bare) => bare.port.destroy(), 'was unplugged'],
    ['reboots', (bare) => bare.board.reset(), 'stopped answering'],
    ['is no longer heard', (bare) => bare.toHost.stall(Infinity), 'stopped answering'],
    ['no longer hears', (bare) => bare.toProbe.stall(Infinity), 'stopped answering'],
  ]) {
    it(`fails within 7 s, with the lines released, when the probe ${name}`, async () => {
      const { bare, bench } = await holding();
      const startUs = bare.nowUs();
      cause(bare);
      expect(await rigErrorOf(bench.advance(Infinity))).to.include(words);
      expect(await rigErrorOf(bench.testPullUps())).to.include(words);
      await bench.close();
      expect(bare.nowUs() - startUs).to.be.below(7e6);
      await bare.sleep(1.1e6);
      expect(bare.board.driveOf(2)).to.equal('floating');
    });
  }

  it('releases the lines as soon as it is stopped, and gives the reason', async () => {
    const stop = new AbortController();
    const { bare, bench } = await holding({ signal: stop.signal });
    const advancing = rigErrorOf(bench.advance(Infinity));
    stop.abort(new RigError('The deadline passed.'));
    expect(await advancing).to.equal('The deadline passed.');
    await bare.sleep(5000);
    expect(bare.board.driveOf(2)).to.equal('floating');
  });

  it('fails, and releases the lines, when its events cannot be stored', async () => {
    const { bare, bench, events } = await holding();
    events.push = () => {
      throw new Error('The disk is full.');
    };
    expect(await rigErrorOf(bench.advance(Infinity))).to.equal('The disk is full.');
    await bare.sleep(5000);
    expect(bare.board.driveOf(2)).to.equal('floating');
  });
});
