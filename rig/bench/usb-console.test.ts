import { Duplex } from 'node:stream';
import { expect } from 'chai';
import { SerialPortMock } from 'serialport';
import { openSerial } from '../probe/host.ts';
import { BareProbe } from '../probe/testing/bare-probe.ts';
import { rigErrorOf } from '../probe/testing/rig-error.ts';
import { loadProfile } from '../cli/labs.ts';
import { openSerialBench } from './serial-bench.ts';
import { pass, recording } from './testing/scripted-bench.ts';
import { measureTiming } from './testing/truth-errors.ts';

const profile = loadProfile('five-pair');

/** A bench whose console port is the test's, and notes when it opened or closed, and with what low. */
async function withConsole() {
  const bare = new BareProbe();
  const usb = { port: undefined, plugged: true, lowAtChange: [] };
  const noteChange = () => {
    usb.lowAtChange.push(...[2, 3, 4, 5, 6].filter((pin) => bare.board.driveOf(pin) === 'low'));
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

  it("resets the board by RTS alone for 100 ms, as serialport's binding sees it, with no button held", async () => {
    const bare = new BareProbe();
    SerialPortMock.binding.createPort('usb');
    const settings = [];
    const open = async (path, baud) => {
      if (path === 'probe') return bare.open(path, baud);
      const port = await openSerial(SerialPortMock, path, baud);
      port.port.set = async ({ dtr, rts }) =>
        settings.push({ dtr, rts, us: bare.nowUs(), button: bare.board.driveOf(5) });
      return port;
    };
    const host = { open, nowUs: () => bare.nowUs(), after: (...timer) => bare.after(...timer) };
    const { sink, of } = recording();
    const bench = await openSerialBench({ port: 'probe', console: 'usb', profile, host }, sink);
    await bench.probe.hold(5, true);
    await bench.reset({ surely: true });
    await bench.close();
    const [cleared, held, released] = settings;
    expect(cleared).to.include({ dtr: false, rts: false });
    expect(held).to.include({ dtr: false, rts: true, button: 'floating' });
    expect(released).to.include({ dtr: false, rts: false });
    expect(released.us - held.us).to.be.closeTo(100_000, 1000);
    const [{ how, us, errorUs }] = of('reset');
    expect(how).to.equal('port');
    expect(us).to.be.closeTo(bare.probeUs(released.us), errorUs);
  });

  it('claims no reset where the port has no control lines, as a pseudo-terminal has none', async () => {
    const { bench, usb, of } = await withConsole();
    usb.port.set = (_lines, done) => done(new Error('Inappropriate ioctl for device'));
    await bench.reset({ surely: true });
    expect(of('reset')[0].how).to.equal('joined');
    expect(bench.can).to.not.include('reset');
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
    bench.play('button3', [bench.earliestUs(), bench.earliestUs() + 60e6]);
    await bare.sleep(50_000);
    expect(bare.board.driveOf(5)).to.equal('floating');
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
