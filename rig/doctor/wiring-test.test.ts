import { expect } from 'chai';
import { BUILT_IN_PROFILES, loadProfile } from '../cli/labs.ts';
import { examineEmulated, wireFaults, WIRING_TEST_SKETCH } from './testing/examine.ts';

/** `EVERY_WIRE=1 npm test -- rig/doctor/wiring-test.test.ts` tries them all, in a few minutes. */
const SAMPLE = {
  simon: ['missing:D3', 'missing:D7', 'swap:A0,A2', 'swap:A1,D7', 'swap:A5,D7'],
  'five-pair': ['missing:A4', 'swap:A3,D6'],
};

for (const name of BUILT_IN_PROFILES) {
  describe(`the doctor, with the wiring test on the ${name} bench`, () => {
    const profile = loadProfile(name);
    const examine = (...faults) => examineEmulated({ profile, sketch: WIRING_TEST_SKETCH, faults });

    it('finds a healthy bench clean', async () => {
      const { complaints, all } = await examine();
      expect(complaints).to.equal('');
      expect(all)
        .to.include('runs the wiring test')
        .and.match(/weakest HIGH is [345]\./);
    });

    for (const { fault, words } of wireFaults(profile)) {
      if (!process.env.EVERY_WIRE && !SAMPLE[name]?.includes(fault)) continue;
      it(`names ${fault}, and nothing else`, async () => {
        const { complaints } = await examine(fault);
        expect(complaints)
          .to.include(words)
          .and.match(/^FAULT.*$/);
      });
    }
  });
}
