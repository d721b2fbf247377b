import { expect } from 'chai';
import { startEmulator } from '../../testing/emulated-bench.ts';
import { linesLeftLow } from '../../testing/emulated-run.ts';
import { loadProfile } from '../cli/labs.ts';
import { UploadWitness } from './upload-witness.ts';

/** To the wires, an upload is a stay in the bootloader. */
const UPLOAD = 'reset@3s-4s';
const NO_RESET_WIRE = { reset: null };

async function witness(options, isWiredPort = false) {
  const { serial, profile, host, truth, stop } = await startEmulator(options);
  const isListed = async () =>
    !isWiredPort || truth.findLast(({ type }) => type === 'board').state !== 'reset';
  try {
    const watching = await UploadWitness.start({ ...serial, profile });
    await host.sleep(4e6);
    const said = await watching.confirm('/dev/board', isListed).catch((error) => error);
    await watching.close();
    expect(linesLeftLow(truth)).to.deep.equal([]);
    return said;
  } finally {
    await stop();
  }
}

describe('the proof that an upload reached the wired board', () => {
  for (const [sign, options] of Object.entries({
    'TX falling': {
      faults: [UPLOAD, 'missing:D2', 'missing:D3', 'missing:D4'],
      rewiring: NO_RESET_WIRE,
    },
    "a XIAO's pull-ups going": { faults: [UPLOAD], profile: loadProfile('five-pair') },
  })) {
    it(`is ${sign}`, async () => expect(await witness(options)).to.equal(undefined));
  }

  it('is else its port going while RST is held', async () => {
    expect(await witness({}, true)).to.equal(undefined);
  });

  for (const [bench, options] of Object.entries({
    'with a reset wire': {},
    'with none': { rewiring: NO_RESET_WIRE },
    'of a XIAO': { profile: loadProfile('five-pair') },
  })) {
    it(`fails where the wired board ran on, on a bench ${bench}`, async () => {
      expect((await witness(options)).message).to.include("not the one on the probe's wires");
    });
  }

  it('is said to be lacking where no wire shows any life', async () => {
    expect(await witness({ faults: ['no-power'] })).to.include('No wire could show');
  });
});
