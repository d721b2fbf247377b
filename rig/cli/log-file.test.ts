import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { runCommand } from '../../testing/command.ts';
import { serveEmulator } from '../../testing/emulated-bench.ts';
import { scratch } from '../../testing/scratch.ts';

async function logOf(args) {
  const file = join(scratch(), 'link.jsonl');
  const { exitCode } = await runCommand([...args, '--log', file]);
  const entries = readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { exitCode, entries, of: (type) => entries.filter((entry) => entry.type === type) };
}

describe('--log', () => {
  it('keeps the versions, the bytes both ways, and the error that ended a run', async () => {
    const served = await serveEmulator(['--probe', 'nano33ble', '--fault', 'unplug@4s']);
    const args = ['--port', served.port, '--out', join(served.folder, 'out')];
    const { exitCode, entries, of } = await logOf(args).finally(served.stop);
    expect(exitCode).to.equal(3);
    expect(entries[0].versions).to.include.keys(
      'rig',
      'node',
      'system',
      'serialport',
      'johnny-five',
    );
    expect(of('sent')[0].bytes).to.equal('f9f079f7');
    expect(of('received')[0].bytes).to.match(/^f90205/);
    expect(of('firmware')[0].name).to.equal('simon-rig-probe-nano33ble');
    expect(of('error').at(-1).error.stack).to.match(/was unplugged[^]*\n +at /);
  });

  it("keeps the system's own error behind the rig's", async () => {
    const { of } = await logOf(['doctor', '--port', join(scratch(), 'none')]);
    const { message, cause } = of('error').at(-1).error;
    expect(message).to.include('does not exist');
    expect(cause.message).to.include('No such file');
  });
});
