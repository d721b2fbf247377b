import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { loadProfile } from '../cli/labs.ts';
import { packagePath } from '../common/package.ts';
import { run } from '../run/run.ts';

const at = (name) => packagePath('fixtures', 'board', name);

function profileFor(name) {
  if (name.startsWith('stairs')) return packagePath('examples', 'starter', 'starter.yaml');
  if (!name.startsWith('xiao')) return at('nano.yaml');
  return at(name.includes('uart') ? 'xiao-uart.yaml' : 'xiao-usb.yaml');
}

async function resultOf(name, sketch = at(`${name}.ino`)) {
  const profile = { ...loadProfile(profileFor(name)), repair: false };
  return (await run({ profile, plan: 'quick', seed: 1, sketch })).result;
}

describe('a sketch that leans on what its board does', () => {
  for (const name of [
    'nano-arduino-namespace',
    'nano-library-gaps',
    'onboard-imu-failed',
    'string-null-and-move',
    'stairs-millis-turns-interrupts-on',
    'xiao-adc-attenuation',
    'xiao-own-uart0',
  ]) {
    it(`passes: ${name}`, async () => {
      const { verdict, summary, mark } = await resultOf(name);
      expect(verdict, summary).to.equal('pass');
      expect(mark.mark).to.equal(100);
    });
  }

  for (const [name, [cause, words]] of Object.entries({
    'xiao-uart-pins-ignored': ['wrong-serial-pins', 'SERIAL_8N1, D7, D6'],
    'xiao-avr-dtostrf': ['compile-error', 'has no avr/dtostrf.h'],
    'xiao-missing-return': ['crash', 'must return a value'],
    'stairs-detach-in-handler': ['crash', 'detachInterrupt() in an interrupt handler'],
    'stairs-no-tone-in-timeout': ['crash', 'noTone() in an interrupt handler'],
    'stairs-mutex-with-interrupts-off': ['crash', 'analogRead() with interrupts off'],
  })) {
    it(`fails, for one cause: ${name}`, async () => {
      const { verdict, causes } = await resultOf(name);
      expect(verdict).to.equal('fail');
      expect(causes.map(({ id }) => id)).to.deep.equal([cause]);
      expect(JSON.stringify(causes)).to.include(words);
    });
  }

  it("has a note of a XIAO's watchdog", async () => {
    expect((await resultOf('xiao-interrupt-watchdog')).notes.join()).to.include('watchdog');
  });

  it('is undecided with a file of assembly beside it', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'board-cases-'));
    try {
      cpSync(at('nano-library-gaps.ino'), join(folder, 'lab.ino'));
      writeFileSync(join(folder, 'lamp.S'), 'ret');
      const { verdict, causes } = await resultOf('nano', folder);
      expect(verdict).to.equal('inconclusive');
      expect(JSON.stringify(causes)).to.include('lamp.S');
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});
