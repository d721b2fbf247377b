import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { runCommand } from '../../../testing/command.ts';
import { scratch } from '../../../testing/scratch.ts';
import { packagePath } from '../../common/package.ts';
import { writeFiles, zipOf } from '../../grade/testing/downloads.ts';
import { readGrades } from '../../grade/testing/grades.ts';

const REFERENCE = readFileSync(packagePath('sketch', 'sketch.ino'), 'utf8');
const using = (header: string, call = '') =>
  `#include ${header}\n${REFERENCE.replace('void setup() {', `void setup() { ${call}`)}`;
const SCREEN = {
  'Screen/library.properties': 'name=Screen\nversion=2.0.1',
  'Screen/src/Screen.h': 'void wakeScreen();',
  'Screen/src/Screen.cpp': '#include <Arduino.h>\nvoid wakeScreen() { delay(40); }',
};
const WITH_SCREEN = using('<Screen.h>', 'wakeScreen();');
const jsonAt = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

describe('libraries, from the command line', () => {
  it("come from a profile, and their delay() is a note and no fault of the student's", async () => {
    const cwd = scratch({
      'game.ino': WITH_SCREEN,
      'lab/lab.yaml': 'extends: simon\nlibraries: shelf',
    });
    writeFiles(join(cwd, 'lab', 'shelf'), SCREEN);
    const args = [
      '--sketch',
      'game.ino',
      '--profile',
      'lab/lab.yaml',
      '--plan',
      'quick',
      '--out',
      'out',
    ];
    const { exitCode, output } = await runCommand(args, { cwd });
    expect(exitCode, output).to.equal(0);
    expect(jsonAt(cwd, 'out', 'result.json').notes.join()).to.include(
      'delay(40) in the library Screen',
    );
  });

  it('are refused where the folder is not there', async () => {
    const { exitCode, output } = await runCommand(['--libraries', 'nowhere'], { cwd: scratch() });
    expect(exitCode).to.equal(2);
    expect(output).to.match(/no folder of libraries at .*nowhere/);
  });

  it('are named on the class page when missing, and then added for those who need them', async () => {
    const cwd = scratch({
      'in/ada/game.ino': WITH_SCREEN,
      'in/ben/game/game.ino': using('<Pad.h>', 'pad();'),
      'in/ben/Pad.zip': await zipOf({
        'Pad/src/Pad.h': 'void pad();',
        'Pad/src/a/pad.cpp': 'void pad() {}',
      }),
      'in/cy/game.ino': using('"pins.h"'),
    });
    writeFiles(join(cwd, 'shelf'), SCREEN);
    const grade = async (...more: string[]) => {
      await runCommand(['grade', 'in', '--out', 'out', '--plan', 'quick', '--jobs', '1', ...more], {
        cwd,
      });
      const verdicts = readGrades(join(cwd, 'out')).map(({ verdict }) => verdict);
      return { verdicts, page: readFileSync(join(cwd, 'out', 'index.html'), 'utf8') };
    };

    const first = await grade();
    expect(first.verdicts).to.deep.equal(['inconclusive', 'pass', 'fail']);
    expect(first.page).to.include('Screen.h is missing').and.include('--libraries FOLDER');
    expect(first.page).to.include('Pad (handed in)').and.include('2 students need a person');
    expect(readFileSync(join(cwd, 'out', 'cy', 'feedback.txt'), 'utf8')).to.match(
      /pins\.h was not\s+handed in/,
    );

    const bensTrace = () => statSync(join(cwd, 'out', 'ben', 'trace.jsonl')).ino;
    const played = bensTrace();
    const second = await grade('--libraries', 'shelf');
    expect(second.verdicts).to.deep.equal(['pass', 'pass', 'fail']);
    expect(second.page).to.include('Screen 2.0.1').and.not.include('is missing');
    expect(jsonAt(cwd, 'out', 'ada', 'mark.json').libraries.used[0]).to.include({ name: 'Screen' });
    expect(bensTrace()).to.equal(played);
    expect((await grade()).verdicts).to.deep.equal(second.verdicts);
  });
});
