import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ReadlineParser } from '@serialport/parser-readline';
import { expect } from 'chai';
import { SerialPort } from 'serialport';
import { avrImage } from '../../../testing/emulated-avr.ts';
import { runCommand } from '../../../testing/command.ts';
import { serveEmulator } from '../../../testing/emulated-bench.ts';
import { scratch } from '../../../testing/scratch.ts';

/** Says hello at every boot, and drives D2 high when it is sent a byte. */
const GREETER = `int main() {
  UBRR0 = 16; UCSR0B = _BV(RXEN0) | _BV(TXEN0); UDR0 = 'h';
  while (!(UCSR0A & _BV(RXC0))); DDRD = PORTD = 4; for (;;); }`;

async function open(path) {
  const port = new SerialPort({ path, baudRate: 57600 });
  await once(port, 'open');
  return port.on('error', () => {});
}
const close = (port) => new Promise((resolve) => port.close(resolve));

async function until(condition) {
  while (!condition()) await sleep(20);
}

describe('emulate', () => {
  let greeter, served;
  before(() => (greeter = avrImage(GREETER)));
  afterEach(() => served?.stop());

  it('reboots the probe at every opening, carries the console, and removes its links at a stop', async () => {
    served = await serveEmulator(['--firmware', greeter, '--clock-skew', '-0.7%']);
    const adapter = await open(served.console);
    const line = once(adapter.pipe(new ReadlineParser()), 'data');
    for (const opening of [1, 2]) {
      const port = await open(served.port);
      expect(String(await once(port, 'data'))).to.equal('h');
      await close(port);
      await until(() => served.truth().filter(({ open }) => open === false).length === opening);
    }
    expect(String(await line)).to.match(/[A-Z\d]\r$/);
    await close(adapter);
    expect(served.truth()[0]).to.include({ type: 'emulation', format: 1 });
    expect(served.truth()[0].clockSkew).to.be.closeTo(-0.007, 1e-9);
    expect(await served.end('SIGINT')).to.include({ exitCode: 0 });
    expect(readdirSync(served.folder)).to.deep.equal(['truth']);
  });

  it('ends with exit 3, and unplugs, when the probe drives a line high', async () => {
    served = await serveEmulator(['--firmware', greeter]);
    const port = await open(served.port);
    await once(port, 'data');
    port.write('x');
    const { exitCode, output } = await served.end();
    await close(port);
    expect(exitCode).to.equal(3);
    expect(output).to.match(/The probe .* D2.*5 V/);
    expect(readdirSync(served.folder)).to.deep.equal(['truth']);
  });

  it('leaves no link and no process behind when it is killed', async () => {
    served = await serveEmulator(['--firmware', greeter]);
    expect(await served.end('SIGKILL')).to.include({ exitCode: null });
    await until(() => !existsSync(served.port) && !existsSync(served.console));
  });

  describe('refuses in one line', () => {
    for (const [what, args, status, message, env] of [
      ['a link in the place of a file', ['--link', '@notes.txt'], 2, /notes.txt already exists/],
      [
        'firmware that is no hex image',
        ['--link', '@a', '--firmware', '@notes.txt'],
        2,
        /Intel hex/,
      ],
      ['a skew that is no percentage', ['--link', '@a', '--clock-skew', 'fast'], 2, /percentage/],
      [
        'two skews',
        ['--link', '@a', '--clock-skew', '1', '--clock-skew', '2'],
        2,
        /more than once/,
      ],
      ['to work without socat', ['--link', '@a'], 3, /sudo apt install socat/, { PATH: '' }],
    ]) {
      it(what, async () => {
        const folder = scratch({ 'notes.txt': 'Not a hex image' });
        const words = args.map((word) => word.replace('@', `${folder}/`));
        const { exitCode, output } = await runCommand(['emulate', ...words], { env });
        expect(output)
          .to.match(message)
          .and.to.match(/^.*\n$/);
        expect(exitCode).to.equal(status);
        expect(readdirSync(folder)).to.deep.equal(['notes.txt']);
      });
    }
  });
});
