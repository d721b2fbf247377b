import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { scratch } from '../../testing/scratch.ts';
import { openUsbConsole } from '../bench/usb-console.ts';
import { connectProbe } from './connect.ts';
import { openPort, thisComputer } from './host.ts';
import { BareProbe } from './testing/bare-probe.ts';
import { rigErrorOf } from './testing/rig-error.ts';

describe('a link that fails through no fault of the cable', () => {
  it('names a computer that was too busy to keep the probe', async () => {
    const bare = new BareProbe();
    const { probe } = await bare.connect();
    bare.board.runUntil(bare.nowUs() + 7e6);
    expect(await rigErrorOf(probe.until(Infinity))).to.include('busy or asleep for 7 s');
  });

  describe('on a real port', () => {
    let path, socat, reader;

    beforeEach(async () => {
      path = join(scratch(), 'port');
      socat = spawn('socat', [`pty,rawer,link=${path}`, 'stdio']);
      while (!existsSync(path)) await sleep(10);
    });

    afterEach(() => [socat, reader].forEach((child) => child?.kill()));

    /** A host in lockstep that asks the real system who has the port, while `cat` reads it. */
    async function withReader() {
      reader = spawn('cat', [path]);
      socat.stdin.write('taken\n');
      await once(reader.stdout, 'data');
      const readers = await thisComputer.otherReaders(path);
      return Object.assign(new BareProbe(), { otherReaders: async () => readers });
    }

    it('does not take the maker of a pseudo-terminal for a reader', async () => {
      expect(await thisComputer.otherReaders(path)).to.deep.equal([]);
    });

    it("names the program that takes the probe's answers", async () => {
      const host = await withReader();
      host.toHost.stall(Infinity);
      expect(await rigErrorOf(connectProbe({ port: path, host }))).to.include(
        `cat (process ${reader.pid})`,
      );
    });

    it('refuses a console whose text another program takes', async () => {
      const host = await withReader();
      const { probe } = await new BareProbe().connect();
      const opening = openUsbConsole({ path, baud: 115_200, probe, host }, expect.fail);
      expect(await rigErrorOf(opening)).to.match(/console's port .* is also open in cat/);
    });

    it('closes a port whose device went away while nothing waited on it', async () => {
      const port = await openPort(thisComputer, 'console', path, 115_200);
      socat.kill();
      await once(socat, 'close');
      const closed = new Promise((resolve) => port.once('close', resolve));
      port.resume();
      await closed;
      expect(port.isOpen).to.equal(false);
    });
  });
});
