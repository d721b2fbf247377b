import { expect } from 'chai';
import { loadProfile } from '../cli/labs.ts';
import { programAt, programOf, sketchOf } from '../simulator/testing/sketches.ts';
import { traceEventSchema } from '../trace/events.ts';
import { pass, recording } from './testing/scripted-bench.ts';
import { openVirtualBench } from './virtual-bench.ts';

const profile = loadProfile();

/** Boots a program, does `act`, and gives what was recorded. */
async function record(program, act = (bench) => pass(bench, 1e6), seed = 1) {
  const recorded = recording();
  const bench = await openVirtualBench({ program, profile, seed }, recorded.sink);
  await bench.reset();
  await act(bench).finally(() => bench.close());
  for (const event of recorded.events.slice(0, 500)) traceEventSchema.parse(event);
  return recorded;
}

const recordParts = async (parts, act) => record(await programOf(sketchOf(parts)), act);

describe('the virtual bench', () => {
  it('gives the same events for the same seed, in whatever steps time passes', async () => {
    const program = await programAt(profile.sketch);
    const eventsOf = async (stepUs, seed) => {
      const act = async (bench) => {
        bench.play('button1', [2e6, 2.1e6]);
        for (let us = 0; us < 40e6;) us = await bench.advance(Math.min(us + stepUs, 40e6));
      };
      return (await record(program, act, seed)).events;
    };
    const [first, inSmallSteps, otherSeed] = await Promise.all([
      eventsOf(40e6, 1),
      eventsOf(33_333, 1),
      eventsOf(40e6, 2),
    ]);
    expect(inSmallSteps).to.deep.equal(first);
    expect(otherSeed).not.to.deep.equal(first);
  });

  it('boots afresh at each reset, with new noise, on a clock that runs on', async () => {
    const parts = { globals: 'int boots;', setup: 'say(++boots); say(analogRead(A0));' };
    const { of } = await recordParts(parts, async (bench) => {
      await pass(bench, 1e6);
      await bench.reset();
      await pass(bench, 1e6);
    });
    const [boots, noise, bootsAgain, otherNoise] = of('line');
    expect([boots.text, bootsAgain.text]).to.deep.equal(['1\r\n', '1\r\n']);
    expect(noise.text).not.to.equal(otherNoise.text);
    expect(boots.us).to.be.within(510_000, 511_000);
    expect(bootsAgain.us - boots.us).to.equal(of('reset')[1].us);
  });

  it('lets time pass and plays presses after a halt', async () => {
    const { of } = await recordParts(
      { setup: 'Serial1.print("unfinished"); exit(0);' },
      async (bench) => {
        bench.play('button0', [5e6, 6e6]);
        await pass(bench, 10e6);
      },
    );
    expect(of('halt')[0].us).to.be.within(510_000, 512_000);
    expect(of('line')[0].text).to.equal('unfinished');
    expect(of('button').map(({ us }) => us)).to.deep.equal([5e6, 6e6]);
  });

  it('gives framing errors at another baud rate, and says what was printed', async () => {
    const { of } = await recordParts({ setup: 'Serial1.begin(9600); say("READY");' });
    expect(of('line')).to.deep.equal([]);
    expect(of('framing')[0]).to.include({ count: 5, shortestPulseUs: 104 });
    expect(of('unheard')[0]).to.include({ port: 'Serial1', text: 'READY\r\n' });
  });

  it('tells which buttons have pull-ups, and which other pins are driven', async () => {
    const setup =
      'pinMode(8, INPUT_PULLUP); pinMode(9, INPUT); digitalWrite(9, HIGH); digitalWrite(5, HIGH);';
    const { of } = await recordParts({ setup }, (bench) =>
      pass(bench, 1e6).then(() => bench.testPullUps()),
    );
    expect(of('pull-up').map(({ found }) => found)).to.deep.equal(['present', 'absent', 'absent']);
    expect(of('other-pin')[0]).to.include({ pin: 5, high: true });
  });

  it('reports the first gap of an LED that flickers in each pass, and then its end', async () => {
    const { of } = await recordParts({
      loop: 'digitalWrite(3, LOW); if (millis() < 400) digitalWrite(3, HIGH);',
    });
    expect(of('output').map(({ on }) => on)).to.deep.equal([true, false, true, false]);
    expect(of('output').at(-1)).to.include({ signal: 'led1' });
    expect(of('output').at(-1).us).to.be.closeTo(900_000, 100);
  });

  it('carries a flood at the rate of the wire, and wakes the player for few of its lines', async () => {
    let wakes = 0;
    const { of } = await recordParts(
      { loop: 'Serial.println("lost"); say("12345678");' },
      async (bench) => {
        while ((await bench.advance(2.51e6)) < 2.51e6) wakes++;
      },
    );
    expect(of('line').length).to.be.closeTo(2 * 1152, 2);
    expect(of('unheard')).to.have.length(40);
    expect(wakes).to.be.at.most(201);
  });
});
