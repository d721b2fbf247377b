import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { InputError, RigError } from '../common/errors.ts';
import { loadProfile } from '../cli/labs.ts';
import { probeModel } from '../probe/model.ts';
import { claimBench } from './claim-bench.ts';
import { deviceOf, portName } from './ports.ts';

describe('claiming a bench', () => {
  const folder = mkdtempSync(join(tmpdir(), 'claim '));
  after(() => rmSync(folder, { recursive: true }));

  const usb = (name, usbId, serialNumber) => ({ path: join(folder, name), usbId, serialNumber });
  const uno = usb('uno', '2341:0043', '95530343434351901162');
  const otherUno = usb('other-uno', '2a03:0043', '75E1');
  const clone = usb('clone', '1a86:7523');
  const adapter = usb('adapter', '0403:6001', 'A50285BI');
  const nano33 = usb('nano33', '2341:805a', 'C0FFEE');
  const xiao = usb('xiao', '303a:1001', '34:85:18:00:00:01');

  const nanoProbe = usb('nano-probe', nano33.usbId, 'BEEF');
  const busyNano = usb('busy-nano', nano33.usbId, 'F00D');
  const ask = async (path) =>
    ({ [nanoProbe.path]: 'probe', [busyNano.path]: 'unknown' })[path] ?? 'other';

  async function claim(options, ...ports) {
    const made = await claimBench({ profile: loadProfile(), ...options }, async () => ports, ask);
    await made.release();
    return { ...made.serial, boardPort: made.boardPort };
  }

  async function refusal(kind, ...claimed) {
    const error = await claim(...claimed).catch((thrown) => thrown);
    expect(error).to.be.instanceOf(kind);
    return error.message;
  }

  function benchFile(text) {
    writeFileSync(join(folder, 'bench.yaml'), text);
    return join(folder, 'bench.yaml');
  }

  it('finds the probe and the board among other ports', async () => {
    const found = await claim({ port: 'auto' }, nano33, adapter, uno);
    expect(found).to.include({ port: uno.path, boardPort: nano33.path, console: undefined });
  });

  it('tells an Uno under test from the probe by asking, and opens its port only when told to', async () => {
    const [profile, probe] = [loadProfile('simon-uno'), { ...nanoProbe, usbId: uno.usbId }];
    for (const board of [otherUno, clone]) {
      const found = await claim({ profile, port: 'auto' }, board, probe);
      expect(found).to.include({ port: probe.path, boardPort: board.path, console: undefined });
      expect(
        (await claim({ profile, port: probe.path, console: 'auto' }, board, probe)).console,
      ).to.equal(board.path);
    }
  });

  it("takes a clone for the probe once the console's adapter is ruled out", async () => {
    const found = await claim({ port: 'AUTO', console: adapter.path }, adapter, clone);
    expect(found).to.include({ port: clone.path, console: adapter.path });
  });

  it('finds the console: an adapter when asked, and a USB console by itself', async () => {
    expect(await claim({ console: 'auto' }, uno, adapter)).to.include({ console: adapter.path });
    expect(await claim({ profile: loadProfile('five-pair') }, uno, xiao)).to.include({
      console: xiao.path,
    });
  });

  it('tells two Nano 33 BLEs apart by which of them answers as a probe', async () => {
    for (const port of ['auto', nanoProbe.path]) {
      const found = await claim({ port }, nano33, adapter, nanoProbe);
      expect(found).to.include({ port: nanoProbe.path, boardPort: nano33.path });
    }
    expect(await claim({}, nanoProbe)).to.include({ port: nanoProbe.path, boardPort: undefined });
    expect(await claim({}, nano33, busyNano)).to.include({ port: busyNano.path });
    expect(await refusal(RigError, {}, nano33)).to.include('Found no probe');
  });

  it('knows a Pico and a Mega by their ids', async () => {
    for (const probe of [usb('pico', '2e8a:000a'), usb('mega', '2341:0042')])
      expect(await claim({}, nano33, adapter, probe)).to.include({ port: probe.path });
  });

  it('flashes a Nano 33 BLE only if it is alone, is named, or is a probe already', async () => {
    const options = { profile: undefined, toFlash: probeModel('nano33ble') };
    const second = usb('second', nano33.usbId, '1');
    expect(await claim(options, uno, nano33)).to.include({ port: nano33.path });
    expect(await claim({ ...options, port: second.path }, nano33, second)).to.include({
      port: second.path,
    });
    expect(await claim(options, nano33, nanoProbe)).to.include({ port: nanoProbe.path });
    expect(await refusal(RigError, options, nano33, second)).to.include('more than one');
    expect(await refusal(InputError, { ...options, port: uno.path }, uno)).to.include(
      '--probe uno',
    );
  });

  it('never guesses between two probes', async () => {
    expect(await refusal(RigError, { port: 'auto' }, uno, otherUno))
      .to.include('more than one probe')
      .and.include('serial number 75E1');
    expect(await refusal(RigError, { port: 'auto' })).to.include('no USB serial port');
  });

  it('passes on a port that the system does not list, such as a pty', async () => {
    expect(await claim({ port: clone.path }, uno)).to.include({ port: clone.path });
  });

  it("names the probe's port to a user who gave the board's", async () => {
    expect(await refusal(InputError, { port: nano33.path }, nano33, uno))
      .to.include('is the Arduino Nano 33 BLE itself')
      .and.include(`seems to be on ${uno.path}`);
    expect(await refusal(InputError, { port: nano33.path }, nano33)).to.include('virtual bench');
  });

  it('refuses a console that cannot be one, and frees the bench again', async () => {
    const twice = { port: uno.path, console: uno.path };
    expect(await refusal(InputError, twice, uno)).to.include('both the probe and the console');
    expect(await refusal(InputError, { console: nano33.path }, uno, nano33)).to.include('Serial1');
    expect(await claim({}, uno)).to.include({ port: uno.path });
  });

  it('picks boards by the serial numbers in a bench file, whatever YAML takes them for', async () => {
    for (const probe of [uno, otherUno]) {
      const bench = benchFile(
        `probe: { serialNumber: ${probe.serialNumber} }\nboard: { serialNumber: c0ffee }`,
      );
      const found = await claim({ bench }, uno, otherUno, nano33, usb('second', nano33.usbId, '1'));
      expect(found).to.include({ port: probe.path, boardPort: nano33.path });
    }
  });

  it('lets a flag beat the bench file, and says which of its boards is unplugged', async () => {
    const bench = benchFile('probe: { serialNumber: GONE }');
    expect(await claim({ bench, port: uno.path }, uno)).to.include({ port: uno.path });
    expect(await refusal(RigError, { bench }, uno)).to.include('serial number GONE');
  });

  it('holds the bench until it is released', async () => {
    const held = await claimBench({ port: uno.path });
    const message = await refusal(RigError, { port: 'auto' }, uno).finally(held.release);
    expect(message).to.include('in use');
  });

  it('knows a port by all its names', () => {
    for (const typed of ['COM10', 'com10', 'COM10:', '\\\\.\\COM10', '//./com10']) {
      expect(portName(typed, 'win32')).to.equal('COM10');
    }
    expect(portName('com10', 'linux')).to.equal('com10');
    expect(deviceOf('/dev/cu.usbmodem101')).to.equal(deviceOf('/dev/tty.usbmodem101'));
  });
});
