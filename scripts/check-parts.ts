// Runs every fixture of the labs that have parts, and then holds an OLED that never rests to its limits.
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadProfile } from '../rig/cli/labs.ts';
import { packagePath } from '../rig/common/package.ts';
import { run } from '../rig/run/run.ts';
import { fixturesOf, PART_LABS } from './fixtures.ts';

const { values } = parseArgs({
  options: { minutes: { type: 'string', default: '1' }, oled: { type: 'boolean' } },
});
const minutes = Number(values.minutes);
const [MOST_MEMORY_MB, MOST_REPORT_MB] = [700 * minutes, 5 * minutes];

/** Noise at 20 frames a second, which nothing can pack. */
const SKETCH = `#include <LevelKit.h>
Oled oled;
void setup() { oled.begin(); }
void loop() {
  unsigned long startMs = millis();
  oled.clear();
  for (int at = 0; at < 8192; at++) if (rand() & 256) oled.fill(at % 128, at / 128, 1, 1);
  oled.show();
  delay(50 - (millis() - startMs));
}`;
const SPEC = `import { expect } from 'chai';
import { scenario } from 'simon-rig';
const all = scenario('noise', (board) => board.wait('${minutes} min'));
describe('noise', () => it('rate: 20 a second', () => expect(all.values('screen').length).to.be.closeTo(${1200 * minutes}, 5)));`;

async function oledHolds(folder: string): Promise<boolean> {
  const libraries = packagePath('examples', 'level', 'libraries');
  const lab = { board: 'nano33ble', sketch: 'lab.ino', specs: ['lab.spec.js'], libraries };
  const yaml = JSON.stringify({ ...lab, signals: { screen: { kind: 'oled' } } });
  for (const [name, text] of Object.entries({
    'lab.yaml': yaml,
    'lab.ino': SKETCH,
    'lab.spec.js': SPEC,
  }))
    writeFileSync(join(folder, name), text);
  const outDir = join(folder, 'out');
  const { result } = await run({
    profile: loadProfile(join(folder, 'lab.yaml')),
    plan: 'full',
    seed: 1,
    outDir,
  });
  const memoryMb = process.resourceUsage().maxRSS / 1024;
  const [reportMb = 0, traceMb = 0] = ['report.html', 'trace.jsonl'].map(
    (name) => statSync(join(outDir, name)).size / 2 ** 20,
  );
  console.log(
    `${minutes} min of an OLED: ${result.verdict}, ${memoryMb.toFixed(0)} MB of memory, a report of ${reportMb.toFixed(1)} MB, a trace of ${traceMb.toFixed(1)} MB`,
  );
  return result.verdict === 'pass' && memoryMb < MOST_MEMORY_MB && reportMb < MOST_REPORT_MB;
}

const folder = mkdtempSync(join(tmpdir(), 'simon-rig-'));
let surprises = Number(
  !(await oledHolds(folder).finally(() => rmSync(folder, { recursive: true }))),
);
for (const [name, path] of values.oled ? [] : Object.entries(PART_LABS)) {
  for (const { name: fixture, path: sketch, fault } of fixturesOf(name)) {
    const { result } = await run({ profile: loadProfile(path), plan: 'full', seed: 1, sketch });
    const failed = result.checks.flatMap(({ id, status }) => (status === 'fail' ? id : []));
    const isRight = fault
      ? String(failed) === String(fault.fails) &&
        (fault.cause ?? result.causes[0]?.id) === result.causes[0]?.id
      : result.verdict === 'pass';
    if (!isRight) console.log(`${name}/${fixture}: ${result.verdict}, ${failed.join(', ')}`);
    surprises += Number(!isRight);
  }
}
console.log(`${surprises} surprises`);
process.exitCode = surprises > 0 ? 1 : 0;
