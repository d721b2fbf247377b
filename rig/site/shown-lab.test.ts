import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../testing/scratch.ts';
import { loadProfile } from '../cli/labs.ts';
import { InputError } from '../common/errors.ts';
import { SMALL_LAB } from '../grade/testing/small-lab.ts';
import { loadSpecs } from '../judge/check-specs.ts';
import { bundleSpecs } from './lab-bundle.ts';
import { shownLab } from './shown-lab.ts';

const labWith = (lines: string, files = {}) =>
  loadProfile(
    join(
      scratch({ ...SMALL_LAB, 'own.yaml': `extends: lab.yaml\n${lines}\n`, ...files }),
      'own.yaml',
    ),
  );

describe("a lab's hidden checks", () => {
  it('leave no word in what the page publishes', async () => {
    const { specs, document } = await shownLab(
      labWith('hidden: [set, nonblocking]\ncaps: { set.said: 50 }'),
    );
    const published = (await bundleSpecs(specs)) + JSON.stringify({ ...document, specs: [] });
    expect(published)
      .to.contain('READY is printed')
      .and.not.match(/SET|"set\b|set\.spec/);
    expect(document).to.deep.include({ points: { build: 20, ready: 50 }, hidden: ['nonblocking'] });
  });

  for (const [lines, files, message] of [
    [
      'hidden: [set]',
      { 'ready.spec.js': `${SMALL_LAB['ready.spec.js']}import './set.spec.js';` },
      /ready\.spec\.js has the hidden check set\.said beside ready\.said/,
    ],
    ['hidden: [set, ready.said]', {}, /Every check of the lab's own is hidden/],
    ['hidden: [sett]', {}, /own\.yaml:2: hidden\.sett: names no check/],
  ] as const) {
    it(`are refused with ${message}`, async () => {
      const profile = labWith(lines, files);
      const error = await loadSpecs(profile)
        .then(() => shownLab(profile))
        .catch((thrown) => thrown);
      expect(error).to.be.instanceOf(InputError).with.property('message').that.matches(message);
    });
  }
});
