import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { signalsOf } from './signals.ts';
import { line, LONG_FLASH_EVENTS, resultOf, signalsFor, traceOf } from './testing/sample.ts';
import { decodeConsole, describeCapture } from './testing/sigrok.ts';
import { vcd } from './vcd.ts';

const dumpOf = (events, result = resultOf()) => vcd(result, signalsOf(result, traceOf(events)));
const changesOf = (events) => String(dumpOf(events)).split('$end\n').at(-1).trim().split('\n');

describe('trace.vcd', () => {
  let folder;
  before(() => (folder = mkdtempSync(join(tmpdir(), 'vcd-'))));
  after(() => rmSync(folder, { recursive: true }));

  function saved(events, profile = {}) {
    const file = join(folder, 'trace.vcd');
    writeFileSync(
      file,
      dumpOf(events, resultOf({ profile: { ...resultOf().profile, ...profile } })),
    );
    return file;
  }

  it('holds electrical levels in the order of time, and darkens the LEDs at a reset', () => {
    const changes = changesOf([
      { type: 'button', us: 1200, signal: 'button0', pressed: true },
      { type: 'output', us: 99, signal: 'led1', on: true },
      { type: 'output', us: 150, signal: 'led1', on: true },
      { type: 'reset', us: 5e9, how: 'wire' },
    ]);
    expect(changes.join(' ')).to.equal('#99 1b #1200 0c #5000000000 0b #5000001000');
  });

  it('keeps a pulse that is shorter than a tick, even before time 0', () => {
    const pulse = [true, false].map((on) => ({ type: 'output', us: -5, signal: 'led0', on }));
    expect(changesOf(pulse).join(' ')).to.equal('#1 1a #2 0a #1002');
  });

  it('names each wire so that sigrok reads to the end, whatever the colours are called', () => {
    expect(
      describeCapture(saved(LONG_FLASH_EVENTS, { signals: signalsFor('a b', '$end') })),
    ).to.deep.equal({
      channels: ['led0_a_b', 'led1__end', 'button0_a_b', 'button1__end', 'console'],
      samples: 2_001_000,
    });
  });

  for (const baud of [9600, 115200]) {
    it(`carries any text at ${baud} baud, from time 0 and from lines that overlap`, () => {
      const texts = ['READY\r\n', '\0\x1b[0m\x7f $end #5\n', 'é\ufffd😀\n', 'no ending'];
      const events = texts.map((text, index) => line(index * 100, text));
      expect(decodeConsole(saved(events, { baud }), baud)).to.equal(texts.join(''));
    });
  }

  it('opens where nothing was played', () => {
    expect(describeCapture(saved([])).samples).to.equal(1000);
  });
});
