import { expect } from 'chai';
import { fixturesOf } from '../../../scripts/fixtures.ts';
import { loadProfile } from '../../cli/labs.ts';
import { readSketch } from '../sketch-source.ts';
import { TAB } from '../../upload/source-text.ts';
import { Kit } from './kit.ts';
import { asIfPreprocessed } from './plain-tabs.ts';
import { joinTabs, withPrototypes } from './tabs.ts';
import { ToolRuns } from './tool-runs.ts';
import { Units } from './units.ts';

describe('finding functions without the preprocessor', () => {
  const kit = Kit.for(loadProfile().board);

  it("gives the preprocessor's prototypes, at its lines, for every fixture that it takes", async () => {
    let taken = 0;
    for (const { name, path } of [...fixturesOf('simon'), ...fixturesOf('five-pair')]) {
      const source = await readSketch(path);
      const plain = TAB.test(source.main) && asIfPreprocessed(joinTabs(source), kit.macros);
      if (!plain) continue;
      const units = new Units(
        source,
        { files: {}, includeFolders: [] },
        kit,
        new ToolRuns(source.files),
      );
      const { value } = await units.preprocessed()[Symbol.asyncIterator]().next();
      const [quick, slow] = await Promise.all(
        [plain, value].map((text) => withPrototypes(source, text)),
      );
      expect(quick.replace(/ /g, ''), name).to.equal(slow.replace(/ /g, ''));
      taken++;
    }
    expect(taken).to.be.above(50);
  });

  for (const text of [
    '#if 0\nvoid a() {}\n#endif',
    '#include "own.h"',
    '#define N 3\nvoid a(int b[], int c = N) {}',
    '#define N 3\nvoid a(int b[N]) {}',
    '#define pin int\nvoid a(pin b) {}',
    '#define BEGIN {\nvoid a() BEGIN }',
    '#define MAKE(name) void name() {}\nMAKE(a)',
    'void PROGMEM a() {}',
    '// a comment \\\nvoid a() {}',
    'auto a = R"(/*)"; void b() {} /**/',
  ]) {
    it(`leaves ${JSON.stringify(text)} to the preprocessor`, () => {
      expect(asIfPreprocessed(text, kit.macros)).to.equal(undefined);
    });
  }
});
