import { expect } from 'chai';
import { BareProbe } from './testing/bare-probe.ts';
import { stressConsole } from './testing/console-stress.ts';
import { FIRST_SENSE_CHANNEL as A0 } from './channels.ts';

const CONSOLE = A0 + 5;

async function listening(baud = 115_200) {
  const bare = new BareProbe();
  bare.setLevel(CONSOLE, true, 0);
  const connection = await bare.connect();
  await connection.probe.listen(CONSOLE, baud);
  await connection.probe.watch([A0, A0 + 1]);
  const bytes = () => connection.eventsOf('byte').map(({ value }) => value);
  return { bare, bytes, startUs: bare.nowUs() + 1000, ...connection };
}

describe('a probe with our firmware', () => {
  for (const bitError of [-0.02, 0.02]) {
    it(`reads lines with bits ${100 * bitError} % off, while everything else happens`, async () => {
      const outcome = await stressConsole({ lines: 400, bitError, seed: 1 });
      expect(outcome).to.include({ wrongLines: 0, missedEdges: 0, losses: 0, outsideBounds: 0 });
      expect(outcome.bounceEdges).to.be.above(300);
    });
  }

  for (const baud of [9600, 19_200, 57_600, 74_880, 115_200]) {
    it(`hears every byte value at ${baud} baud, each within its bound`, async () => {
      const { bare, bytes, startUs, eventsOf } = await listening(baud);
      const sent = Array.from({ length: 256 }, (_, value) => value);
      bare.print(CONSOLE, sent, startUs, baud);
      await bare.sleep(256e7 / baud + 30_000);
      expect(bytes()).to.deep.equal(sent);
      for (const { value, us, errorUs } of eventsOf('byte')) {
        expect(us).to.be.closeTo(bare.probeUs(startUs + (value * 1e7) / baud), errorUs);
      }
    });
  }

  it('relays the whole of a console that never pauses', async () => {
    const { bare, bytes, startUs } = await listening();
    const flood = Buffer.from('12\r\n'.repeat(1500));
    bare.print(CONSOLE, flood, startUs);
    await bare.sleep(600_000);
    expect(Buffer.from(bytes()).equals(flood)).to.equal(true);
  });

  it('drops text, says so, and keeps the edges when the console outruns the link', async () => {
    const { bare, startUs, eventsOf } = await listening();
    bare.print(CONSOLE, Buffer.alloc(5000, '\n'), startUs);
    for (let edge = 0; edge < 40; edge++)
      bare.setLevel(A0, edge % 2 === 0, startUs + edge * 10_000);
    await bare.sleep(500_000);
    expect(new Set(eventsOf('lost').map(({ what }) => what))).to.have.all.keys('console');
    expect(eventsOf('edge')).to.have.length(40);
  });

  it('counts a console line held low as one framing error, and hears what follows', async () => {
    const { bare, startUs, eventsOf } = await listening();
    bare.setLevel(CONSOLE, false, startUs);
    bare.setLevel(A0, true, startUs + 50_000);
    bare.setLevel(CONSOLE, true, startUs + 300_000);
    bare.print(CONSOLE, Buffer.from('R'), startUs + 300_100);
    await bare.sleep(330_000);
    const heard = eventsOf('byte').map(({ value, framed }) => [value, framed]);
    expect(heard).to.deep.equal([
      [0, false],
      [0x52, true],
    ]);
    expect(eventsOf('pulse')[0].widthUs).to.be.closeTo(300_000, 20);
    expect(eventsOf('edge')).to.have.length(1);
  });

  it('makes no framing error of the byte that it is closed in', async () => {
    const { bare, probe, startUs, eventsOf } = await listening();
    bare.print(CONSOLE, Buffer.alloc(1000, 'x'), startUs);
    await bare.sleep(40_000);
    await probe.close();
    expect(new Set(eventsOf('byte').map(({ framed }) => framed))).to.deep.equal(new Set([true]));
  });

  it('takes a spike on the console for no byte', async () => {
    const { bare, bytes, startUs } = await listening();
    bare.setLevel(CONSOLE, false, startUs);
    bare.setLevel(CONSOLE, true, startUs + 1.5);
    bare.print(CONSOLE, [0x41], startUs + 30);
    await bare.sleep(30_000);
    expect(bytes()).to.deep.equal([0x41]);
  });

  it('mutes a pin that changes every 3 µs, and goes on stamping the others', async () => {
    const { bare, startUs, eventsOf } = await listening();
    for (let edge = 0; edge < 10_000; edge++) bare.setLevel(A0, edge % 2 === 0, startUs + 3 * edge);
    bare.setLevel(A0 + 1, true, startUs + 15_000);
    await bare.sleep(60_000);
    expect(eventsOf('muted').map(({ pin, muted }) => [pin, muted])).to.deep.equal([
      [A0, true],
      [A0, false],
    ]);
    const [other, last] = eventsOf('edge').slice(-2);
    expect(other.us).to.be.closeTo(bare.probeUs(startUs + 15_000), 10);
    expect(last).to.include({ pin: A0, high: false });
    expect(last.us).to.be.closeTo(bare.probeUs(startUs + 30_000), last.errorUs);
  });

  it('plays more edges than its schedule holds, each on time', async () => {
    const { bare, probe, eventsOf } = await listening();
    const firstUs = probe.earliestUs();
    const edgesUs = Array.from(
      { length: 240 },
      (_, n) => firstUs + 50 * n + 60_000 * Math.floor(n / 24),
    );
    for (let n = 0; n < 240; n += 24) probe.play(2, edgesUs.slice(n, n + 24));
    await probe.until(edgesUs[239]);
    expect(bare.drives).to.have.length(240);
    bare.drives.forEach(({ us }, n) => {
      const played = eventsOf('played')[n];
      expect(bare.probeUs(us)).to.be.closeTo(edgesUs[n], probe.edgeErrorUs);
      expect(bare.probeUs(us)).to.be.closeTo(played.us, played.errorUs);
    });
  });

  it('tells a pull-up from a slow rise and from none', async () => {
    const { bare, probe } = await listening();
    bare.pulledUp.add(2);
    bare.setLevel(3, true, bare.nowUs() + 10_000);
    const rises = await Promise.all([2, 3, 4].map((pin) => probe.testRise(pin)));
    expect(rises).to.deep.equal(['present', 'slow', 'absent']);
  });

  it('reads the level of any pin, and the voltage of a sense pin', async () => {
    const { bare, probe, readAnalog } = await listening();
    for (const pin of [7, 12]) bare.board.setVolts(pin, 3.3);
    bare.board.setVolts(A0 + 3, 2.5);
    expect(await readAnalog(A0 + 3)).to.be.closeTo(0.5, 0.01);
    const high = [6, 7, 8, 12, A0, CONSOLE].filter((pin) => probe.isHigh(pin));
    expect(high).to.deep.equal([7, 12, CONSOLE]);
  });
});
