import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { RigError } from '../common/errors.ts';
import { lockBench } from './bench-lock.ts';

describe("a bench's lock", () => {
  let folder, port, release;
  beforeEach(async () => {
    folder = mkdtempSync(join(tmpdir(), 'lock '));
    port = join(folder, 'probe');
    writeFileSync(port, '');
    release = await lockBench(port);
  });
  afterEach(async () => {
    await release();
    rmSync(folder, { recursive: true });
  });

  async function refusalOf(...lock) {
    const error = await lockBench(...lock).catch((thrown) => thrown);
    expect(error).to.be.instanceOf(RigError);
    return error.message;
  }

  it('turns a second run away, under any name of the port', async () => {
    symlinkSync(port, join(folder, 'link'));
    expect(await refusalOf(join(folder, 'link'))).to.match(/link is in use .* --wait/);
  });

  it('leaves other benches free', async () => {
    const other = await lockBench(join(folder, 'other'));
    expect(other).to.be.a('function');
    await other();
  });

  it('lets a second run wait its turn', async () => {
    const said = [];
    const onWait = (message) => said.push(message) && release();
    release = await lockBench(port, { waitUs: 60e6, onWait });
    expect(said).to.have.length(1);
    expect(await refusalOf(port)).to.include('in use');
  });

  it('ends a wait at its limit, or at a signal', async () => {
    expect(await refusalOf(port, { waitUs: 1000 })).to.include('was not freed');
    const stop = new AbortController();
    const options = { waitUs: 60e6, signal: stop.signal, onWait: () => stop.abort() };
    expect(await refusalOf(port, options)).to.include('Stopped while waiting');
  });

  it('is free again once its holder is killed', async () => {
    await release();
    const holder = `
      const { lockBench } = await import(${JSON.stringify(import.meta.resolve('./bench-lock.js'))});
      await lockBench(${JSON.stringify(port)});
      console.log('held');
      process.stdin.resume();`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', holder]);
    await once(child.stdout, 'data');
    const whileAlive = await refusalOf(port).finally(() => child.kill('SIGKILL'));
    await once(child, 'exit');
    release = await lockBench(port);
    expect(whileAlive).to.include('in use');
  });
});
