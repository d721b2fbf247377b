import { readFileSync } from 'node:fs';
import { runLLVM } from '@yowasp/clang';
import { expect } from 'chai';
import { runLlvmTool } from './llvm-tool.ts';
import { PAGES_ADDRESS, rewindable } from './rewindable.ts';
import { runTool } from './toolchain.ts';
import { OP, Reader, readInstruction, SECTION, sectionsOf, wide } from './wasm-binary.ts';

const CLANG = ['clang', '-cc1', '-O1', '-emit-obj', '-disable-free', 'a.cpp', '-o'];
const SUM = 'int sum(int *a, int n) { int s = 0; while (n--) s += a[n]; return s; }';
const TENFOLD = '#define TEN(x) x x x x x x x x x x\n';

const compile = (text: string, cpuLimitMs = 60_000, out = '/out') =>
  runTool({ args: [...CLANG, out], files: { 'a.cpp': text }, cpuLimitMs });

describe('the compiler that is kept warm', () => {
  let fresh: Uint8Array;
  const expectAsFresh = async (out?: string) =>
    expect([...(await compile(SUM, 60_000, out)).output]).to.deep.equal([...fresh]);

  before(async () => {
    await runLLVM(undefined, {}, { fetchProgress: () => undefined });
    fresh = runLlvmTool([...CLANG, '/out'], { 'a.cpp': SUM }).output;
  });

  it("gives the bytes that the package's own does, in a file or printed", async () => {
    await expectAsFresh();
    await expectAsFresh('-');
  });

  const MISHAPS = {
    'an error': ['refused', 'int a = ;'],
    'being stopped': [
      'slow',
      `${TENFOLD} constexpr int spin() { int i = 0; while (i < 200000) i++; return 1; }
       TEN(TEN(TEN(TEN(static_assert(spin());))))`,
      200,
    ],
    'using up its stack': ['crashed', `int a = ${'!'.repeat(200_000)}1;`],
    'using up its memory': ['crashed', 'char a[200000000] = { [199999999] = 1 };'],
  };
  for (const [mishap, [status, ...request]] of Object.entries(MISHAPS)) {
    it(`is as new after ${mishap}`, async () => {
      expect((await compile(...request)).status).to.equal(status);
      await expectAsFresh();
    });
  }

  it("has no function left that goes by the real memory's size alone", () => {
    const file = new URL('llvm.core.wasm', import.meta.resolve('@yowasp/clang'));
    const sections = sectionsOf(rewindable(readFileSync(file)));
    const code = new Reader(sections.find(({ id }) => id === SECTION.code).body);
    const readsCount = Buffer.of(OP.const, ...wide(PAGES_ADDRESS), OP.load);
    const counts: boolean[] = [];
    for (let left = code.number(); left > 0; left--) {
      const body = new Reader(code.sized());
      for (let locals = body.number() * 2; locals > 0; locals--) body.number();
      while (!body.done) {
        const op = readInstruction(body);
        if (op === OP.memorySize || op === OP.memoryGrow)
          counts.push(Buffer.from(body.bytes).includes(readsCount));
      }
    }
    expect(counts).to.include(true).and.not.include(false);
  });
});
