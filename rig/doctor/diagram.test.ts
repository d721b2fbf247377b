import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { packagePath } from '../common/package.ts';
import { defaultWiring } from '../probe/wiring.ts';
import { BUILT_IN_PROFILES, loadProfile } from '../cli/labs.ts';
import { wiringDiagram, wiringTable } from './diagram.ts';
import { wiresOf } from './wires.ts';

describe('the wiring guide', () => {
  for (const name of BUILT_IN_PROFILES) {
    it(`has the diagram that \`wiring --profile ${name}\` draws`, () => {
      const profile = loadProfile(name);
      const shown = readFileSync(packagePath('docs', 'images', `wiring-${name}.svg`), 'utf8');
      expect(wiringDiagram(profile, wiresOf(profile, defaultWiring(profile)))).to.equal(shown);
    });
  }

  it("follows a bench's own wiring", () => {
    const profile = loadProfile();
    const wires = wiresOf(profile, { leds: [16, 15, 14], buttons: [8, 9, 12], console: 18 });
    expect(wiringTable(profile, wires))
      .to.match(/^A2 +4.7 kΩ +D2 +red LED$/m)
      .and.match(/^D12 +1 kΩ +D10 +blue button$/m)
      .and.not.include('RST');
  });

  it("keeps a colour's name as text", () => {
    const profile = loadProfile();
    profile.signals[0].label = '<script>\x1b LED';
    const diagram = wiringDiagram(profile, wiresOf(profile, defaultWiring(profile)));
    expect(diagram).to.include('&lt;script&gt;\\x1b LED');
  });
});
