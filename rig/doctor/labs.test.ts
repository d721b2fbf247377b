import { expect } from 'chai';
import { examplePath } from '../../scripts/fixtures.ts';
import { labOf } from '../../testing/lab-of.ts';
import { scratch } from '../../testing/scratch.ts';
import { loadProfile } from '../cli/labs.ts';
import { wiringTestFiles } from './test-sketch.ts';
import { examineEmulated } from './testing/examine.ts';

const example = (name) => loadProfile(examplePath(name));
const withWiringTest = (profile, faults = []) =>
  examineEmulated({ profile, faults, sketch: scratch(wiringTestFiles(profile)) });

describe('the doctor, for a lab with no game', () => {
  it("finds the crossing's bench clean by pressing its button", async () => {
    const { all, complaints } = await examineEmulated({ profile: example('crossing') });
    expect(complaints).to.equal('');
    expect(all).to.match(/red output, amber output, green output and walk output came on/);
  });

  for (const name of ['night-light', 'console']) {
    it(`finds the bench of the ${name} clean with the wiring test`, async () => {
      const { all, complaints } = await withWiringTest(example(name));
      expect(complaints).to.equal('');
      expect(all).to.include('runs the wiring test');
    });
  }

  it('names the missing wire of an output that rests high', async () => {
    const { complaints } = await withWiringTest(example('console'), ['missing:A1']);
    expect(complaints).to.match(
      /^FAULT +outputs +The relay output wire \(probe A1 to D3\) is missing[^\n]*$/,
    );
  });

  it('tells six outputs and seven buttons apart', async () => {
    const each = (kind, pins) => pins.map((pin) => [`${kind}${pin}`, { kind, pin }]);
    const outputs = each('output', ['A0', 'A1', 'A2', 'A3', 'A4', 'A5']);
    const buttons = each('button', ['D2', 'D3', 'D4', 'D5', 'D6', 'D7', 'D8']);
    const profile = labOf(Object.fromEntries([...outputs, ...buttons]));
    const { complaints } = await withWiringTest(profile, ['swap:A0,A5', 'swap:D3,D9']);
    const swaps = complaints.split('\n').map((line) => line.match(/probe \w+|swapped/g).join(' '));
    expect(swaps).to.deep.equal(['probe A0 probe A5 swapped', 'probe D3 probe D9 swapped']);
  });
});
