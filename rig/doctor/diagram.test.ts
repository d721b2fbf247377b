import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { packagePath } from '../common/package.ts';
import { wiringOf } from '../probe/wiring.ts';
import { BUILT_IN_PROFILES, loadProfile } from '../cli/labs.ts';
import { examplePath } from '../../scripts/fixtures.ts';
import { probeModel } from '../probe/model.ts';
import { wiringDiagram } from './diagram.ts';
import { unplayableParts } from './unplayable.ts';
import { wiringTable } from './wiring-table.ts';

describe('the wiring guide', () => {
  for (const name of BUILT_IN_PROFILES) {
    it(`has the diagram that \`wiring --profile ${name}\` draws`, () => {
      const profile = loadProfile(name);
      const shown = readFileSync(packagePath('docs', 'images', `wiring-${name}.svg`), 'utf8');
      expect(wiringDiagram(profile, wiringOf(profile))).to.equal(shown);
    });
  }

  it("follows a bench's own wiring", () => {
    const profile = loadProfile();
    const changes = { outputs: ['A2', 'A1', 'A0'], buttons: ['D8', 'D9', 'D12'], reset: null };
    expect(wiringTable(profile, wiringOf(profile, probeModel(), changes)))
      .to.match(/^A2 +4.7 kΩ +D2 +red LED$/m)
      .and.match(/^D12 +1 kΩ +D10 +blue button$/m)
      .and.not.include('RST');
  });

  it("names another probe's pins, and the wire to its UART", () => {
    const profile = loadProfile();
    expect(wiringTable(profile, wiringOf(profile, probeModel('pico'))))
      .to.match(/^GP16 +4.7 kΩ +D2 +red LED$/m)
      .and.include("Join the probe's GP21 to its own GP1")
      .and.not.include('kills');
  });

  it('says what gets no wire, where an active-low output rests, and what cannot be played', async () => {
    const profile = loadProfile(examplePath('console'));
    expect(wiringTable(profile, wiringOf(profile)))
      .to.include("1 MΩ to the board's 3V3 from each of the probe's A1.")
      .and.include('door button on D9 gets no wire');
    expect(await unplayableParts(profile, '--sketch')).to.match(
      /cannot type into the console.*--sketch.*leaveOut/s,
    );
    expect(await unplayableParts(loadProfile(examplePath('crossing')), '--sketch')).to.equal('');
  });

  it("keeps a signal's name as text", () => {
    const profile = loadProfile();
    profile.signals[0].label = '<script>\x1b';
    const diagram = wiringDiagram(profile, wiringOf(profile));
    expect(diagram).to.include('&lt;script&gt;\\x1b');
  });
});
