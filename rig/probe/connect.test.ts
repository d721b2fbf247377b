import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { scratch } from '../../testing/scratch.ts';
import { Random } from '../common/random.ts';
import { connectProbe } from './connect.ts';
import { closePort, every, thisComputer } from './host.ts';
import { probeModel } from './model.ts';
import { BareProbe } from './testing/bare-probe.ts';
import { rigErrorOf } from './testing/rig-error.ts';

describe('connectProbe', () => {
  it('gets through junk and damaged messages before the handshake', async () => {
    for (let seed = 0; seed < 20; seed++) {
      const random = new Random(seed);
      const bare = new BareProbe();
      const broken = [
        0xf9, 2, 5, 0xf0, 0x79, 0xf7, 0xf0, 0x6e, 99, 0xf7, 0xf0, 0x79, 2, 5, 65, 0, 0xf7,
      ];
      bare.toHost.write([...Array.from({ length: 300 }, () => random.between(0, 255)), ...broken]);
      bare.toHost.damage('corrupt', 2, random);
      bare.toProbe.damage('drop', 6, random);
      const { probe } = await bare.connect();
      expect(probe.firmware).to.deep.equal({
        name: 'simon-rig-probe',
        version: '1.1',
        stock: false,
        model: probeModel('uno'),
      });
    }
  });

  it('connects again to a probe that no opening resets, after a close or a killed host', async () => {
    const bare = new BareProbe();
    await (await bare.connect()).probe.close();
    await bare.connect();
    bare.port.destroy();
    const { probe } = await bare.connect();
    await probe.hold(2, true);
    expect(bare.board.driveOf(2)).to.equal('low');
  });

  it('gives up on a silent port within 10 s, closes it, and says what to try', async () => {
    const bare = new BareProbe();
    bare.toHost.stall(Infinity);
    expect(await rigErrorOf(bare.connect())).to.match(/Nothing on probe answers.*simon-rig flash/);
    expect(bare.nowUs()).to.be.below(8e6);
    expect(bare.port.closed).to.equal(true);
  });

  it('refuses a firmware that it does not know, by name', async () => {
    const bare = new BareProbe();
    bare.toHost.stall(Infinity);
    const answer = Buffer.from([0xf9, 2, 5, 0xf0, 0x79, 3, 1, 0x58, 0, 0x1b, 0, 0xf7]);
    every(bare, 100_000, () => bare.port.push(answer));
    expect(await rigErrorOf(bare.connect())).to.include('runs "X\\x1b" 3.1');
  });

  describe('on real ports', () => {
    let folder, port, socat;

    beforeEach(async () => {
      folder = scratch();
      port = join(folder, 'port');
      socat = spawn('socat', [`pty,rawer,link=${port}`, 'pty,rawer']);
      await once(socat, 'spawn');
      while (!existsSync(port)) await sleep(10);
    });

    afterEach(() => socat.kill());

    it('names a port that does not exist', async () => {
      expect(await rigErrorOf(connectProbe({ port: `${port}9` }))).to.include('9 does not exist');
    });

    it('says that a folder is no serial port', async () => {
      expect(await rigErrorOf(connectProbe({ port: folder }))).to.include('is a serial port');
    });

    it('names a port that another program holds', async () => {
      const held = await thisComputer.open(port, 57_600);
      expect(await rigErrorOf(connectProbe({ port }))).to.match(/is busy.*ModemManager/);
      await closePort(thisComputer, held);
    });

    it('frees the port when it is stopped in the handshake', async () => {
      const signal = AbortSignal.timeout(200);
      expect(await rigErrorOf(connectProbe({ port, signal }))).to.equal('The run was stopped.');
      await closePort(thisComputer, await thisComputer.open(port, 57_600));
    });

    it('notices a port that goes away', async () => {
      const open = async (...what) => thisComputer.open(...what).finally(() => socat.kill());
      const host = { ...thisComputer, open };
      expect(await rigErrorOf(connectProbe({ port, host }))).to.include('was unplugged');
    });
  });
});
