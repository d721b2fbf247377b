import { join } from 'node:path';
import { expect } from 'chai';
import { seriousFaults, textOf, useTabs } from '../../testing/browser.ts';
import { scratch } from '../../testing/scratch.ts';
import { exportedFolder } from '../../testing/uno.ts';
import { choose, drop, publish, type PublishedSite, sees, visit } from './testing/visit.ts';

const LAB = {
  'lab.yaml': `{ format: 2, title: A lamp, board: uno, specs: [lab.spec.js], nonblocking: {}, signals: { lamp: { kind: output, pin: D13 } } }`,
  'lab.spec.js': `import { expect } from 'chai';
    import { scenario } from 'simon-rig';
    const start = scenario('the start', (board) => board.wait('100 ms'));
    describe('lamp', () => { it('on: it comes on', () => { expect(start.edges('lamp')).to.have.lengthOf(1); }); });`,
};

describe('the page for an Uno', () => {
  let site: PublishedSite;
  const newTab = useTabs('Chromium', (url) => url.startsWith(site.url));
  before(async () => (site = await publish('--profile', join(scratch(LAB), 'lab.yaml'))));
  after(() => site.close());

  it('says how to export a sketch, and checks and plays what the IDE wrote', async () => {
    const folder = exportedFolder(
      'void setup() { DDRB = PORTB = 32; }\nvoid loop() { delay(7); }\n',
    );
    const page = await newTab();
    await visit(page, site.url);
    expect(await textOf(page, '#export')).to.include('Export Compiled Binary');
    await drop(page, { 'lab.ino': 'void setup() {}' });
    await sees(page, '#problem', 'no compiled sketch');
    await page.$eval('#problem', (problem) => (problem.textContent = ''));

    expect(await choose(page, folder)).to.match(/^FAIL/);
    expect(await textOf(page, '#findings')).to.include('delay(7) at lab.ino:3');
    expect(await seriousFaults(page)).to.deep.equal([]);
    await page.click('#play');
    await sees(page, '.part.output', 'ON');
    expect(await choose(page, join(folder, 'build', 'lab.ino.hex'))).to.not.match(/^FAIL/);
  });
});
