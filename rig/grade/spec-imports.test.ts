import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../testing/scratch.ts';
import { loadProfile } from '../cli/labs.ts';
import { packSpecs } from './gradescope/spec-files.ts';
import { profileFacts } from './record/outcome.ts';

describe("what a lab's specs import", () => {
  it('is packed once, each file in its place beside the others', () => {
    const root = scratch({
      'one/a.spec.js': "import 'simon-rig'; import 'node:assert'; import '../shared/limits.js';",
      'two/a.spec.js': "import '../shared/limits.js'; await import('./late.cjs');",
      'two/late.cjs': "require('./table.json');",
      'two/table.json': '[]',
      'two/solution.ino': '',
      'shared/limits.js': "import 'chai'; import '../two/table.json' with { type: 'json' };",
    });
    const { specs, files } = packSpecs(['two', 'one'].map((lab) => join(root, lab, 'a.spec.js')));
    expect(specs).to.eql(['specs/two/a.spec.js', 'specs/one/a.spec.js']);
    const imported = ['specs/shared/limits.js', 'specs/two/late.cjs', 'specs/two/table.json'];
    expect([...files.keys()]).to.eql([...specs, ...imported]);
  });

  for (const [what, helper, message] of [
    ['a package', () => "import 'lodash';", /^helper\.js imports "lodash", which the autograder/],
    [
      'an absolute path',
      (root) => `import ${JSON.stringify(join(root, 'other.js'))};`,
      /^helper\.js imports ".*other\.js", which the autograder/,
    ],
    ['a file that is not there', () => "\nimport './gone.js';", /^helper\.js:2: .*gone\.js/],
  ]) {
    it(`is refused for an autograder if it is ${what}`, () => {
      const root = scratch({ 'a.spec.js': "import './helper.js';", 'other.js': '' });
      writeFileSync(join(root, 'helper.js'), helper(root));
      expect(() => packSpecs([join(root, 'a.spec.js')]))
        .to.throw(message)
        .with.property('name', 'InputError');
    });
  }

  it('is part of the rules by which a class was marked, wherever the lab lies', () => {
    const digestWith = (limit) => {
      const root = scratch({
        'lab.yaml': 'extends: simon\nspecs: [a.spec.js]',
        'a.spec.js': "import './limit.js';",
        'limit.js': `export default ${limit};`,
      });
      return profileFacts(loadProfile(join(root, 'lab.yaml'))).digest;
    };
    expect(digestWith(1)).to.equal(digestWith(1)).and.not.equal(digestWith(2));
  });
});
