import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../testing/scratch.ts';
import { InputError } from '../common/errors.ts';
import { packagePath } from '../common/package.ts';
import { BUILT_IN_PROFILES, jsonSchema, loadProfile } from '../cli/labs.ts';
import { SCHEMA_FILE, starterProfile } from './starter.ts';

const load = (yaml, files = {}) =>
  loadProfile(join(scratch({ 'game.yaml': yaml, ...files }), 'game.yaml'));

describe('a profile', () => {
  it('extends another: maps merge, and null removes', () => {
    const profile = load('extends: base.yaml\ntiming: { flashOn: 0.3s, timeout: null }', {
      'base.yaml': 'extends: simon\ntiming: { flashOff: 150 MS }\ndebounce: null',
    });
    expect(profile.timing).to.include({ flashOnUs: 300e3, flashOffUs: 150e3, restartUs: 2e6 });
    expect([profile.name, profile.timing.timeoutUs, profile.debounce]).to.deep.equal([
      'game',
      undefined,
      undefined,
    ]);
  });

  it('reads the same with a BOM, CR LF and pins as people type them', () => {
    const { signals } = load(
      '\ufeffextends: simon\r\ncolours:\r\n  - { name: a, led: 2, button: d8 }\r\n  - { name: b, led: a0, button: D9 }\r\n',
    );
    expect(signals.map(({ pinNumber }) => pinNumber)).to.deep.equal([2, 8, 14, 9]);
  });

  for (const [mistake, yaml, message] of [
    [
      'a duration with no unit',
      'timing:\n  flashOn: 400',
      /game.yaml:3: timing.flashOn: must be a duration with its unit/,
    ],
    ['a list in place of fields', 'timing: [1, 2]', /timing: must name each value/],
    ['a misspelt field', 'timing:\n  timeOut: 3 s', /game.yaml:3: timing.timeOut: is not a field/],
    [
      'a pin that the board lacks',
      'colours:\n  - { name: a, led: D2, button: D8 }\n  - { name: b, led: D44, button: D9 }',
      /:4: colours.1.led: .* has no pin D44/,
    ],
    [
      'a pin used twice',
      'colours:\n  - { name: a, led: D2, button: D8 }\n  - { name: b, led: D8, button: D9 }',
      /:4: colours.1.led: D8 is already the a button/,
    ],
    [
      'a signal on a pin of the game',
      'signals: { horn: { kind: output, pin: 2 } }',
      /:2: signals.horn.pin: D2 is already the red LED/,
    ],
    [
      'a voltage on a digital pin',
      'signals: { knob: { kind: analog, pin: D5 } }',
      /D5 cannot read a voltage/,
    ],
    ['a win with no line', 'winLength: 5', /:2: winLength: needs lines.win/],
    ['a missing spec file', 'specs: [gone.js]', /:2: specs: no file/],
    ['a newer format', 'format: 3', /:2: format: .*newer rig/],
    ['broken YAML', 'timing: [', /game.yaml:\d: /],
  ]) {
    it(`is refused with file, line and field for ${mistake}`, () => {
      expect(() => load(`extends: simon\n${yaml}`)).to.throw(InputError, message);
    });
  }

  it('is refused when it extends itself, or does not exist', () => {
    expect(() => load('extends: game.yaml')).to.throw(InputError, /circle/);
    expect(() => loadProfile('simom')).to.throw(InputError, /five-pair, simon or simon-uno/);
  });

  for (const name of BUILT_IN_PROFILES) {
    it(`that init writes from ${name} is the same game`, () => {
      const rules = (profile) => ({
        ...profile,
        name: '',
        title: '',
        assignment: '',
        source: '',
        document: {},
        game: {},
      });
      expect(rules(load(starterProfile(loadProfile(name), 'mine', jsonSchema())))).to.deep.equal(
        rules(loadProfile(name)),
      );
    });
  }

  it('has a published JSON Schema that is up to date (npm run schema)', () => {
    const published = JSON.parse(readFileSync(packagePath('rig', 'profile', SCHEMA_FILE), 'utf8'));
    expect(published).to.deep.equal(JSON.parse(JSON.stringify(jsonSchema())));
  });
});
