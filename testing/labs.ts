import { join } from 'node:path';
import { loadProfile } from '../rig/cli/labs.ts';
import { scratch } from './scratch.ts';
import { runVirtual } from './verdicts.ts';

const PROFILE = `
board: nano33ble
sketch: lab.ino
signals:
  lamp: { kind: output, pin: D2 }
  relay: { kind: output, pin: D3, active: low }
  key: { kind: button, pin: D8 }
  mode: { kind: button, pin: D9, active: high, pull: external }
  knob: { kind: analog, pin: A0 }
console: { port: Serial1, baud: 115200 }
specs: [lab.spec.js]
`;

const IMPORTS = `import { expect } from 'chai'; import { around, atLeast, atMost, between, measure, scenario } from 'simon-rig';`;

/** A sketch for the small lab, from the body of its loop(). */
export const sketchWith = (loop = '', setup = '') => `
void setup() { Serial1.begin(115200); pinMode(2, OUTPUT); pinMode(8, INPUT_PULLUP); Serial1.println("HI"); ${setup} }
void loop() { ${loop} }`;

/** The path of a small lab's profile. Its spec's own text begins on line 2. */
export function labWith(
  spec: string,
  { sketch = sketchWith(), yaml = '', files = {} } = {},
): string {
  const all = {
    'lab.yaml': PROFILE + yaml,
    'lab.ino': sketch,
    'lab.spec.js': `${IMPORTS}\n${spec}`,
  };
  return join(scratch({ ...all, ...files }), 'lab.yaml');
}

/** The result, with the lab's own checks by their ids. */
export async function runLab(...args: Parameters<typeof labWith>) {
  const profile = loadProfile(labWith(...args));
  const { result, trace } = await runVirtual({ profile });
  const own = result.checks.filter(({ id }) => !/^(build|nonblocking)\./.test(id));
  const statuses = Object.fromEntries(own.map(({ id, status }) => [id, status]));
  return { profile, result, trace, statuses, messages: own.map(({ message }) => message) };
}
