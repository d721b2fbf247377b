import { rejects } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../../../testing/scratch.ts';
import { exportedFolder, UNO } from '../../../../testing/uno.ts';
import { loadBoard } from '../../../profile/board.ts';
import { engineOf } from '../../engine.ts';
import { readSketch } from '../../sketch-source.ts';
import { play } from '../../testing/play.ts';

const load = async (path: string, board = UNO) =>
  (await engineOf(board).build(await readSketch(path))).program;

describe('an exported binary', () => {
  it('runs, and an .elf tells its lines too', async () => {
    const stem = join(
      exportedFolder(
        'void setup() { pinMode(13, OUTPUT); }\nvoid loop() {\ndelay(5); PINB = 32; }\n',
      ),
      'build',
      'lab.ino',
    );
    const [elf, hex] = [await load(`${stem}.elf`), await load(`${stem}.hex`)].map((each) =>
      play(each, { untilUs: 30e3 }),
    );
    expect(hex.drives).to.have.lengthOf(6).and.deep.equal(elf.drives);
    expect(elf.of('delay')[0]).to.include({ ms: 5, file: 'lab.ino', line: 4 });
    expect(hex.of('delay')).to.deep.equal([]);
    await rejects(load(`${stem}.hex`, loadBoard('nano33ble')), {
      name: 'InputError',
      message: /runs a sketch's source/,
    });
  });

  it('is refused if it is for another board, or damaged', async () => {
    const cwd = scratch({ 'main.c': 'int main() { for (;;); }' });
    execFileSync('avr-gcc', ['-mmcu=atmega2560', 'main.c', '-o', 'mega.elf'], { cwd });
    execFileSync('avr-objcopy', ['-O', 'ihex', 'mega.elf', 'MEGA.HEX'], { cwd });
    await rejects(load(join(cwd, 'mega.elf')), {
      name: 'InputError',
      message: /built for an atmega2560/,
    });
    await rejects(load(join(cwd, 'MEGA.HEX')), {
      name: 'InputError',
      message: /built for another board/,
    });
    const cut = scratch({
      'cut.elf': readFileSync(join(cwd, 'mega.elf')).subarray(0, 200),
      'text.hex': 'hello',
    });
    for (const name of ['cut.elf', 'text.hex'])
      await rejects(load(join(cut, name)), { name: 'InputError' });
  });
});
