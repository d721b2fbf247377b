import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { eventsOf } from '../trace/trace.ts';
import { useRuns } from './testing/runs.ts';
import { decodeConsole, describeCapture } from './testing/sigrok.ts';

describe('the files of a full run', () => {
  const runs = useRuns();
  let passed;
  before(async () => (passed = await runs.ofSketch('sketch/sketch.ino', 'full')));

  it('hold the result, and a page of under 1 MB', () => {
    const saved = JSON.parse(readFileSync(join(passed.folder, 'result.json'), 'utf8'));
    expect(saved).to.deep.equal(JSON.parse(JSON.stringify(passed.result)));
    expect(statSync(passed.page).size).to.be.below(1e6);
  });

  it('come out the same from the same result and trace', async () => {
    const again = await runs.ofOutcome(passed);
    const names = readdirSync(again.folder);
    expect(names).to.have.members(['junit.xml', 'report.html', 'result.json', 'trace.vcd']);
    for (const name of names) {
      const [first, second] = [passed, again].map(({ folder }) => readFileSync(join(folder, name)));
      expect(first.equals(second), name).to.equal(true);
    }
  });

  it('hold a VCD that sigrok reads to its end, and decodes to the same console lines', () => {
    const file = join(passed.folder, 'trace.vcd');
    const lines = eventsOf(passed.trace.events, 'line');
    expect(lines.length).to.be.above(100);
    expect(decodeConsole(file, 115200)).to.equal(lines.map(({ text }) => text).join(''));
    expect(describeCapture(file).samples).to.be.above(passed.trace.events.at(-1).us);
  });
});
