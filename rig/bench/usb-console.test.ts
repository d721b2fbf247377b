import { Duplex } from 'node:stream';
import { expect } from 'chai';
import { BareUno } from '../probe/testing/bare-uno.ts';
import { rigErrorOf } from '../probe/testing/rig-error.ts';
import { loadProfile } from '../cli/labs.ts';
import { openSerialBench } from './serial-bench.ts';
import { pass, recording } from './testing/scripted-bench.ts';
import { measureTiming } from './testing/truth-errors.ts';

const profile = loadProfile('five-pair');

/** A bench whose console port is the test's, and notes when it opened or closed, and with what low. */
async function withConsole() {
  const bare = new BareUno();
  const usb = { port: undefined, plugged: true, lowAtChange: [], changesUs: [] };
  const noteChange = () => {
    usb.changesUs.push(bare.nowUs());
    usb.lowAtChange.push(...[2, 3, 4, 5, 6].filter((pin) => bare.uno.driveOf(pin) === 'low'));
  };
  const open = async (path, baud) => {
    if (path === 'probe') return bare.open(path, baud);
    if (!usb.plugged) throw new Error('No such file or directory');
    noteChange();
    const port = new Duplex({ read: () => undefined });
    port.on('close', () => usb.plugged && noteChange());
    bare.after(20_000, () => port.push('OSE\r\nStart Game!\r\n'), true);
    return (usb.port = port);
  };
  const host = { open, nowUs: () => bare.nowUs(), after: (...timer) => bare.after(...timer) };
  const record = recording();
  const options = { port: 'probe', console: 'usb', profile, host, askForReset: expect.fail };
  const bench = await openSerialBench(options, record.sink);
  const hold = async () => {
    const us = bench.earliestUs();
    bench.play('button3', [us, us + 60e6]);
    await pass(bench, 10_000);
  };
  const unplug = () => {
    usb.plugged = false;
    usb.port.destroy();
  };
  const texts = () => record.of('line').map(({ text }) => text);
  return { ...record, bare, bench, usb, hold, unplug, texts };
}

describe("a console on the board's own USB port", () => {
  it("puts its lines on the probe's clock, inside their bounds, and uses neither A5 nor D7", async () => {
    const { lines, leds, truth } = await measureTiming(8, { profile, clockSkew: -0.007 });
    expect(lines).to.include({ missed: 0, outsideBounds: 0 });
    expect(lines.count).to.be.at.least(2);
    expect(leds).to.include({ missed: 0, outsideBounds: 0 });
    expect(truth.filter(({ type, pin }) => type === 'line' && pin > 6)).to.deep.equal([]);
  });

  it('discards the stale text, and joins the game without asking anyone', async () => {
    const { bench, of, texts } = await withConsole();
    await bench.reset();
    await pass(bench, 200_000);
    expect(texts()).to.deep.equal([]);
    expect(of('loss')).to.deep.equal([]);
    expect(of('reset')[0].how).to.equal('joined');
  });

  it('is reopened for a second reset, with the buttons released and nothing lost', async () => {
    const { bench, usb, of, hold, texts } = await withConsole();
    const first = usb.port;
    await bench.reset();
    expect(usb.port).to.equal(first);
    await hold();
    await bench.reset();
    usb.port.push('Start Game!\n');
    await pass(bench, 1000);
    expect(first.closed).to.equal(true);
    expect(usb.lowAtChange).to.deep.equal([]);
    expect(of('reset').map(({ how }) => how)).to.deep.equal(['joined', 'port']);
    expect(of('loss').filter(({ what }) => what === 'console')).to.deep.equal([]);
    expect(texts()).to.deep.equal(['Start Game!\n']);
  });

  it('stays closed for long enough that the other end notices', async () => {
    const { bench, usb } = await withConsole();
    await bench.reset();
    await bench.reset();
    const [, closedUs, reopenedUs] = usb.changesUs;
    expect(reopenedUs - closedUs).to.be.at.least(50_000);
  });

  it('times a line from its first piece, and gives out one that never ends', async () => {
    const { bare, bench, usb, of, texts } = await withConsole();
    const us = bare.probeUs(bare.nowUs());
    for (const piece of ['Game ', 'Round \xc3', '\xa9\r\nYOU WIN\nno end']) {
      usb.port.push(Buffer.from(piece, 'latin1'));
      await pass(bench, 10_000);
    }
    await pass(bench, 150_000);
    usb.port.push('x'.repeat(256 * 400));
    await pass(bench, 1000);
    expect(texts().slice(0, 4)).to.deep.equal([
      'Game Round é\r\n',
      'YOU WIN\n',
      'no end',
      'x'.repeat(256),
    ]);
    expect(texts()).to.have.length(403);
    expect(of('line')[0].us).to.be.closeTo(us, of('line')[0].errorUs);
    expect(of('line')[0].errorUs).to.be.below(16_000);
  });

  it('widens the bound of a line that a stall held back', async () => {
    const { bare, bench, usb, of } = await withConsole();
    const us = bare.probeUs(bare.nowUs());
    bare.toHost.stall(300_000);
    bare.after(299_000, () => usb.port.push('YOU WIN\n'));
    await pass(bench, 400_000);
    expect(of('line')[0].us).to.be.closeTo(us, of('line')[0].errorUs);
  });

  it('is closed only once the buttons are released', async () => {
    const { bench, usb, hold } = await withConsole();
    await hold();
    await bench.close();
    expect(usb.port.closed).to.equal(true);
    expect(usb.lowAtChange).to.deep.equal([]);
  });

  it('releases the buttons while it is away, and reports the gap when it is back', async () => {
    const { bare, bench, usb, of, hold, unplug, texts } = await withConsole();
    await hold();
    unplug();
    await bare.sleep(5000);
    await hold();
    expect(bare.uno.driveOf(5)).to.equal('floating');
    usb.plugged = true;
    await pass(bench, 400_000);
    usb.port.push('YOU WIN\n');
    await pass(bench, 1000);
    expect(usb.lowAtChange).to.deep.equal([]);
    const lost = (kind) => of('loss').filter(({ what }) => what === kind);
    expect(lost('buttons')).to.have.length(2);
    expect(lost('console').at(-1).endUs - lost('console')[0].us).to.be.above(150_000);
    expect(texts()).to.deep.equal(['YOU WIN\n']);
  });

  it('fails the bench if it stays away', async () => {
    const { bench, unplug } = await withConsole();
    unplug();
    expect(await rigErrorOf(bench.advance(Infinity))).to.include('usb vanished');
  });
});
