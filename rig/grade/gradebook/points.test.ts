import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../../testing/scratch.ts';
import { InputError } from '../../common/errors.ts';
import { packagePath } from '../../common/package.ts';
import { listOf } from '../people/list.ts';
import { pairById } from '../people/pair.ts';
import { fillGradebook } from './fill.ts';
import { readGradebook } from './gradebook.ts';

const ADA = {
  student: { id: '4711', name: 'Ada', origin: 'folder' as const },
  final: { mark: 68, outOf: 85 },
};

async function fill(content: string | Buffer, points?: number) {
  const file = join(scratch({ export: content }), 'export');
  const gradebook = await readGradebook(file, 'simon', undefined, points);
  const list = listOf(gradebook);
  const row = pairById([ADA.student], list).get(ADA.student).person;
  const { bytes, warnings } = fillGradebook(gradebook, list.people, [{ ...ADA, row }], 100);
  return { text: String(bytes), mark: /[\d.]+(?=\D*$)/.exec(String(bytes))[0], warnings };
}

const canvas = (points?: string, title = 'Simon lab', label = '    Points Possible') =>
  `Student,ID,Section,${title} (7002)\n${points ? `${label},,,${points}\n` : ''}"Sample, Ada",4711,Lab A,\n`;
const blackboard = (points: string, start = 'Last Name,First Name,Username') =>
  `${start},Simon [${points}] |1344236\nSample,Ada,4711,\n`;
const GERMAN = 'Gesamtpunktzahl: 10 Punktzahl';

describe("a gradebook's points", () => {
  for (const [how, content, mark] of [
    ['with three decimals', canvas('10.000'), '8.00'],
    ['with a thousands separator', canvas('"1,000.00"'), '800.00'],
    ['as "up to 10"', canvas('up to 10'), '8.00'],
    ["in Canvas's row in German", canvas('10.00', 'Simon', 'Mögliche Punkte'), '8.00'],
    ['in a German Blackboard column', blackboard(GERMAN), '8.00'],
    ['in a German Blackboard header', blackboard(GERMAN, 'Nachname,Vorname,Benutzername'), '8.00'],
    ['as Blackboard\'s "up to"', blackboard('Total Pts: up to 10 Score'), '8.00'],
    ['in scientific form', canvas('2.00E+01'), '16.00'],
    [
      "from the other rows, where a row's own is lost",
      'ID,Max points,Grade\n1,20,\n4711,#REF!,\n',
      '16.00',
    ],
    ["in a teacher's own title", 'ID,Grade (out of 20)\n4711,\n', '16.00'],
  ]) {
    it(`are read ${how}`, async () => {
      expect(await fill(content)).to.deep.include({ mark, warnings: [] });
    });
  }

  it('are called unknown where they are not stated, until --points gives them', async () => {
    for (const content of [canvas(), canvas('n/a'), 'ID,Grade\n4711,\n']) {
      const { mark, warnings } = await fill(content);
      expect(mark).to.equal('80.00');
      expect(warnings.join()).to.match(/are unknown, so its marks are out of 100\. .*--points/);
      expect(await fill(content, 10)).to.deep.include({ mark: '8.00', warnings: [] });
    }
  });

  it('are refused, by their line, where they can be read in two ways', async () => {
    for (const points of ['"10,000"', '1.000']) {
      const error = await fill(canvas(points)).catch((thrown) => thrown);
      expect(error).to.be.instanceOf(InputError);
      expect(error.message).to.match(/export:2: .* may mean 10? or 10?000\. .*--points/);
      expect((await fill(canvas(points), 10)).mark).to.equal('8.00');
    }
  });

  it("come with a warning where Canvas's import would drop the column", async () => {
    const { warnings } = await fill(canvas('100.00', 'Final Grade lab'));
    expect(warnings.join()).to.match(/may drop "Final Grade lab \(7002\)".* Rename/);
  });

  it('are read from a workbook, which is filled as CSV', async () => {
    const { text, warnings } = await fill(
      readFileSync(packagePath('fixtures', 'class', 'canvas.xlsx')),
    );
    expect(text).to.contain('    Points Possible,,,,,10,100,').and.contain('Lab A,9.5,80.00,95\n');
    expect(warnings).to.eql([]);
  });
});
