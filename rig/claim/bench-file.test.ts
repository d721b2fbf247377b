import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { InputError } from '../common/errors.ts';
import { loadProfile } from '../cli/labs.ts';
import { probeModel } from '../probe/model.ts';
import { readBenchFile } from './bench-file.ts';

describe('a bench file', () => {
  const folder = mkdtempSync(join(tmpdir(), 'bench file '));
  const file = join(folder, 'bench.yaml');
  after(() => rmSync(folder, { recursive: true }));

  const uno = probeModel('uno');

  function read(text) {
    writeFileSync(file, text);
    return readBenchFile(file, loadProfile());
  }

  it('changes only the wires that it names', () => {
    expect(
      read('format: 1\nwiring: { buttons: [d8, 9, A4], reset: None }').wiring(uno, false),
    ).to.deep.equal({
      probe: uno,
      outputs: [14, 15, 16],
      buttons: [8, 9, 18],
      console: 19,
      reset: undefined,
    });
  });

  it('reads its pins as those of whichever probe answers', () => {
    const { wiring } = read('wiring:\n  outputs: [D18, D3, D2]');
    expect(wiring(probeModel('mega'), false).outputs).to.deep.equal([16, 15, 14]);
    expect(() => wiring(uno, false)).to.throw(
      InputError,
      ':2: wiring.outputs.0: the probe has no pin D18',
    );
  });

  it('reads the same with a BOM and CR LF', () => {
    const text = 'probe:\n  serialNumber: 0075\nwiring:\n  reset: D12\n';
    const { probe, wiring } = read(`\ufeff${text.replaceAll('\n', '\r\n')}`);
    expect(wiring(uno, false).reset).to.equal(12);
    expect(probe).to.deep.equal({ serialNumber: '0075' });
  });

  for (const [text, message] of [
    ['format: 2', ':1: format: must be 1'],
    ['format: 1\nprob: { port: COM3 }', ':2: prob: is not a field'],
    ['probe: COM3', ':1: probe: must be a map'],
    ['probe: { port: COM3, serialNumber: A }', ':1: probe: needs either'],
    ['probe:\n  serial: A', ':2: probe.serial: is not a field'],
    [
      'wiring:\n  leds:\n    - A0\n    - A9\n    - A2',
      ':4: wiring.leds.1: the probe has no pin A9',
    ],
    ['wiring:\n  leds: [A0, A1]', ':2: wiring.leds: needs 3 pins'],
    ['\nwiring:\n  reset: D13', ':3: wiring.reset: D13 cannot be used'],
    ['wiring:\n  console: A0', ':2: wiring.console: A0 is used twice'],
    ['probe: {', ':1: '],
    ['# nothing yet', ':1: a bench file is a YAML map'],
  ]) {
    it(`gives the place of the mistake in ${JSON.stringify(text)}`, () => {
      expect(() => read(text)).to.throw(InputError, file + message);
    });
  }

  it('must exist', () => {
    expect(() => readBenchFile(join(folder, 'none'))).to.throw(InputError, 'no such file');
  });
});
