import { rejects } from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { flashProbe } from './flash-probe.ts';
import { standIn } from './testing/arduino-cli.ts';

const NOT_IN_SYNC = 'echo "avrdude warning: attempt 1 of 2: not in sync: resp=0x00" >&2; exit 1';

describe('flashing the probe', () => {
  let avrdude;
  afterEach(() => {
    avrdude?.remove();
    avrdude = undefined;
  });

  it("goes on to the old Nano bootloader's rate when nothing answers at an Uno's", async () => {
    avrdude = standIn(
      'avrdude',
      `echo "$*" >>"$0.log"; case "$*" in *-b57600*) ;; *) ${NOT_IN_SYNC};; esac`,
    );
    expect(await flashProbe('/dev/ttyUSB0')).to.match(/old bootloader/);
    const calls = readFileSync(join(avrdude.folder, 'avrdude.log'), 'utf8');
    expect(calls.match(/-b\d+/g)).to.deep.equal(['-b115200', '-b57600']);
  });

  it('says what to check when no bootloader answers', () => {
    avrdude = standIn('avrdude', NOT_IN_SYNC);
    return rejects(flashProbe('/dev/ttyUSB0'), {
      name: 'RigError',
      message: /No bootloader.*D0 and D1/,
    });
  });

  it("passes on avrdude's own reason for a port that is not there", () =>
    rejects(flashProbe(join(import.meta.dirname, 'no-port')), {
      name: 'RigError',
      message: /^.*No such file.*\nThe port .* does not exist.*brltty/,
    }));
});
