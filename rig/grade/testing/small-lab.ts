import type { Files } from './downloads.ts';

const spec = (group: string, line: string) => `
import { expect } from 'chai';
import { scenario } from 'simon-rig';
describe('${group}', () => {
  const run = scenario('${group}: nobody presses', (board) => board.wait('100 ms'));
  it('said: ${line} is printed', () => expect(run.lines('${line}'), 'No ${line}.').to.have.length(1));
});
`;

const profile = (specs: string, points: string) => `format: 2
board: nano33ble
signals: { lamp: { kind: output, pin: D2 } }
console: { port: Serial1, baud: 115200 }
specs: [${specs}]
repair: false
points: { ${points} }
`;

/** Two labs on the same wires, which take a moment to play. `lab.yaml` wants READY and SET. */
export const SMALL_LAB: Files = {
  'ready.spec.js': spec('ready', 'READY'),
  'set.spec.js': spec('set', 'SET'),
  'go.spec.js': spec('go', 'GO'),
  'lab.yaml': profile('ready.spec.js, set.spec.js', 'build: 20, ready: 50, set: 30'),
  'rescored.yaml': 'format: 2\nextends: lab.yaml\npoints: { ready: 70, set: 10 }\n',
  'other.yaml': profile('go.spec.js', 'build: 20, go: 80'),
};

export const printing = (...lines: string[]) =>
  `void setup() {\n  Serial1.begin(115200);\n${lines.map((line) => `  Serial1.println("${line}");\n`).join('')}}\nvoid loop() {}\n`;

/** By their marks under `lab.yaml`. */
export const SKETCHES = {
  100: printing('READY', 'SET'),
  70: printing('READY'),
  50: printing('SET'),
};
