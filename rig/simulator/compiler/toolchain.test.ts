import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { RigError } from '../../common/errors.ts';
import { compilerErrors } from './diagnostics.ts';
import { BuildFailure, ToolRuns } from './tool-runs.ts';
import { runTool } from './toolchain.ts';

const args = ['clang', '-cc1', '-emit-obj', 'a.cpp', '-o', '/out'];
const INT_A = { args, files: { 'a.cpp': 'int a;' }, cpuLimitMs: 15_000 };

function compile(text, allowanceMs) {
  const runs = new ToolRuns({ 'a.cpp': text }, allowanceMs);
  return runs.run({ args, files: { 'a.cpp': text } }, compilerErrors).catch((error) => error);
}

describe('the compiler', () => {
  it('is stopped when a source has used up its processor time', async () => {
    const bomb = `
      constexpr int spin(int n) { int i = 0; while (i < 200000) i++; return n; }
      #define TEN(x) x x x x x x x x x x
      TEN(TEN(TEN(TEN(static_assert(spin(1));))))`;
    const failure = await compile(bomb, 500);
    expect(failure).to.be.instanceOf(BuildFailure);
    expect(failure.errors[0].message).to.include('the compiler ran away');
  });

  it('blames the rig when it is killed, and starts again for the next sketch', async () => {
    await runTool(INT_A);
    const children = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').match(/\d+/g);
    const pid = children.find((each) =>
      readFileSync(`/proc/${each}/cmdline`).includes('compiler-process'),
    );
    const compiling = runTool(INT_A);
    process.kill(Number(pid), 'SIGKILL');
    expect(await compiling.catch((error) => error)).to.be.instanceOf(RigError);
    expect((await runTool(INT_A)).output).to.be.instanceOf(Uint8Array);
  });

  it('does not keep its process alive', () => {
    const script = `(await import('${new URL('toolchain.js', import.meta.url)}')).startToolchain(); console.log('ended')`;
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', script]);
    expect(String(output)).to.equal('ended\n');
  });
});
