import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../testing/scratch.ts';
import { loadProfile } from '../cli/labs.ts';
import { assignmentOf, starterOf } from './hand-out.ts';

const SOLUTION = 'void setup() { pinMode(2, OUTPUT); }\nvoid loop() {}';
const labWith = (lines: string, files = {}) =>
  loadProfile(join(scratch({ 'lab.yaml': `extends: simon\n${lines}`, ...files }), 'lab.yaml'));

describe('what the page hands out', () => {
  it("has an assignment's pictures inside it, and no markup, comment or link of its own folder", () => {
    const text =
      '<script>x</script>\n\n![wires](a%20b.png) [spec](lab.js) [docs](https://example.org) <!-- 7 -->';
    const profile = labWith('assignment: task.md', { 'task.md': text, 'a b.png': 'PNG' });
    const { markup } = assignmentOf(profile);
    expect(markup)
      .to.include('src="data:image/png;base64,UE5H"')
      .and.include('href="https://example.org"');
    expect(markup).to.not.match(/<script|lab\.js| 7 /);
    expect(profile.document).to.not.have.property('assignment');
  });

  it('has no assignment of a profile that is extended, nor a README that nobody named', () => {
    expect(assignmentOf(labWith('', { 'README.md': 'The answer' }))).to.equal(undefined);
  });

  it('names a picture that is missing, and an assignment that it cannot show', () => {
    const missing = labWith('', { 'assignment.md': '![](gone.png)' });
    expect(() => assignmentOf(missing)).to.throw('the picture gone.png cannot be shown');
    expect(() => assignmentOf(labWith('assignment: a.pdf', { 'a.pdf': '' }))).to.throw(
      '.md or a .txt',
    );
  });

  it('refuses a starter that is, or takes in, the solution', async () => {
    const files = {
      'solution.ino': SOLUTION,
      'start.ino': '// Yours.',
      'own/own.ino': '// Yours.',
    };
    const starter = (path) => starterOf(labWith(`sketch: solution.ino\nstarter: ${path}`, files));
    expect(await starter('own')).to.eql({ name: 'own', files: { 'own.ino': '// Yours.' } });
    for (const path of ['solution.ino', '.'])
      expect(await starter(path).catch(String)).to.include("holds the lab's solution");
  });
});
