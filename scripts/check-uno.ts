// Holds the virtual Uno against its witnesses: simavr on ten binaries, and the Nano 33 BLE on the
// Simon fixtures. Names narrow it to the sketches that contain one.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { parse } from 'yaml';
import { loadProfile } from '../rig/cli/labs.ts';
import { packagePath } from '../rig/common/package.ts';
import { run } from '../rig/run/run.ts';
import { readSketch, type SketchSource } from '../rig/simulator/sketch-source.ts';
import type { Plan } from '../rig/trace/trace.ts';
import { scratch } from '../testing/scratch.ts';
import { compared, inSimavr, onRig, unoProgramAt, WITNESSED } from '../testing/uno.ts';
import { fixturesOf } from './fixtures.ts';
import { ensureSystemPackages } from './system-packages.ts';

const WITNESSED_US = 1.2e6;
/** The emulators differ by a cycle or two in each interrupt, which moves a poll of the clock. */
const EDGE_BOUND_US = 50;

const { values, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { plan: { type: 'string', default: 'quick' } },
});
const isNamed = (name: string): boolean =>
  names.length === 0 || names.some((part) => name.includes(part));

/** The Uno's one port takes the console's place. What went to the other goes nowhere, as with no host. D2 is 2. */
function ported(source: SketchSource): SketchSource {
  const nowhere = `
struct : Print {
  size_t write(uint8_t) { return 1; }
  void begin(long) {}
  operator bool() { return false; }
} static Nowhere;`;
  const files = Object.entries(source.files).map(([path, text]) => {
    const swapped = text
      .replace(/\bSerial\b/g, 'Nowhere')
      .replace(/\bSerial1\b/g, 'Serial')
      .replace(/\bD(\d+)\b/g, '$1');
    return [
      path,
      swapped.includes('Nowhere') ? `#include <Arduino.h>${nowhere}\n${swapped}` : swapped,
    ];
  });
  return { ...source, files: Object.fromEntries(files) };
}

ensureSystemPackages();
let surprises = 0;
for (const path of WITNESSED.filter((each) => isNamed(basename(each)))) {
  const program = await unoProgramAt(path);
  const ours = onRig(program, WITNESSED_US);
  const { edges, worstUs } = compared(ours, inSimavr(program, WITNESSED_US));
  console.log(
    `${basename(path)}: ${ours.text.length} bytes alike, ${edges} edges within ${Math.ceil(worstUs)} µs of simavr's`,
  );
  if (!(worstUs <= EDGE_BOUND_US)) surprises++;
}

const differing = parse(
  readFileSync(packagePath('fixtures', 'uno', 'differing.yaml'), 'utf8'),
) as Record<string, string>;
const terms = { plan: values.plan as Plan, seed: 1 };
const [nano, uno] = [loadProfile('simon'), loadProfile('simon-uno')];
let alike = 0;
const reference = readFileSync(nano.sketch ?? '', 'utf8');
const inInts = scratch({
  'int.ino': reference.replace('unsigned long phaseSince', 'int phaseSince'),
});
const fixtures = [...fixturesOf('simon'), { name: 'int-timestamp', path: inInts }];
for (const { name, path } of fixtures.filter((each) => isNamed(each.name))) {
  const source = await readSketch(path);
  const [there, here] = [
    await run({ ...terms, profile: nano, sketch: path, source }),
    await run({ ...terms, profile: uno, sketch: path, source: ported(source) }),
  ].map(({ result }) => [result.verdict, result.causes[0]?.id].join(' ').trim());
  if (here === there) alike++;
  const isSurprise = (here !== there) !== name in differing;
  if (isSurprise) surprises++;
  if (isSurprise || here !== there)
    console.log(
      `${name}: "${there}" on the Nano 33 BLE, "${here}" on the Uno. ${isSurprise ? 'SURPRISE' : differing[name]}`,
    );
}
console.log(`${alike} fixtures have the same verdict and first cause; ${surprises} surprises`);
process.exitCode = surprises > 0 ? 1 : 0;
