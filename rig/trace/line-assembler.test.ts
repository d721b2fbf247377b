import { expect } from 'chai';
import { LineAssembler } from './line-assembler.ts';

function assembled(...pieces) {
  const lines = [];
  const assembler = new LineAssembler(({ us, text }) => lines.push([us, text]));
  for (const [us, text] of pieces) assembler.push(Buffer.from(text, 'latin1'), us, 100);
  assembler.flush();
  return lines;
}

describe('the line assembler', () => {
  it('times a line by its first byte, however it is split', () => {
    expect(assembled([0, 'PL'], [5000, 'AY 1\r\nYO'], [9000, 'UR TURN\n'])).to.deep.equal([
      [0, 'PLAY 1\r\n'],
      [5600, 'YOUR TURN\n'],
    ]);
  });

  it('gives out text with no ending after a silence', () => {
    expect(assembled([0, 'READY'], [500e3, 'x'])).to.deep.equal([
      [0, 'READY'],
      [500e3, 'x'],
    ]);
  });

  it('cuts an endless line, and turns invalid bytes into text', () => {
    expect(assembled([0, '\xff'.repeat(300)]).map(([, text]) => text)).to.deep.equal([
      '\ufffd'.repeat(256),
      '\ufffd'.repeat(44),
    ]);
  });
});
