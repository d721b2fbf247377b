import { expect } from 'chai';
import { desk } from './testing/desk.ts';

const MOTION = { ax: 0.5, ay: -1, az: 3, gx: 70, gy: -210, gz: 0 };

function words(bytes: number[], isLittleEndian: boolean) {
  const view = new DataView(Uint8Array.from(bytes).buffer);
  return Array.from({ length: bytes.length / 2 }, (_, at) => view.getInt16(2 * at, isLittleEndian));
}

describe('an LSM9DS1', () => {
  const chip = () => desk({ kind: 'imu', chip: 'LSM9DS1' });

  it('names both of its halves, and reads 0 until it is turned on', () => {
    const it = chip().wait(1e5);
    expect([it.fetch(1, 0x0f), it.fetch(1, 0x0f, 0x1e)]).to.deep.equal([[0x68], [0x3d]]);
    expect([...it.fetch(6, 0x28), ...it.fetch(1, 0x17)]).to.deep.equal(Array(7).fill(0));
  });

  it('lies flat at first, and has the steps of each range, up to its end', () => {
    const it = chip();
    it.send([0x20, 0x60]);
    expect(words(it.fetch(6, 0x28), true)).to.deep.equal([0, 0, 16384]);
    expect(words(it.set(MOTION).fetch(6, 0xa8), true)).to.deep.equal([8192, -16384, 32767]);
    it.send([0x20, 0x70]);
    it.send([0x10, 0x78]);
    expect(words(it.fetch(12, 0x18), true)).to.deep.equal([1000, -3000, 0, 4096, -8192, 24576]);
    it.send([0x10, 0x60]);
    expect(words(it.fetch(2, 0x18), true)).to.deep.equal([8000]);
  });

  it('has a new sample 119 times a second, which a read takes, and a FIFO that counts them', () => {
    const it = chip();
    it.send([0x20, 0x60]);
    let samples = 0;
    while (it.us < 1e6) if (it.fetch(1, 0x17)[0] & 1) samples += it.fetch(6, 0x28).length / 6;
    expect(samples).to.be.within(118, 119);
    it.send([0x23, 0x02]);
    expect(it.wait(1e6).fetch(1, 0x2f)).to.deep.equal([32]);
  });

  it('stays on one register if told to, and forgets its settings at a reset', () => {
    const it = chip();
    it.send([0x22, 0x00]);
    expect(it.fetch(2, 0x0f)).to.deep.equal([0x68, 0x68]);
    it.send([0x20, 0x60]);
    it.send([0x22, 0x05]);
    expect(it.fetch(3, 0x20)).to.deep.equal([0, 0, 4]);
  });
});

describe('an MPU-6050', () => {
  const chip = (more = {}) => desk({ kind: 'imu', chip: 'mpu6050', ...more }).set(MOTION);

  it('sleeps until it is woken, and again after a reset', () => {
    const it = chip();
    expect([it.fetch(1, 0x75), it.fetch(2, 0x3b)]).to.deep.equal([[0x68], [0, 0]]);
    it.send([0x6b, 0]);
    expect(words(it.fetch(14, 0x3b), false)).to.deep.equal([
      8192, -16384, 32767, -3920, 9170, -27510, 0,
    ]);
    it.send([0x6b, 0x80]);
    expect([it.fetch(1, 0x6b), it.fetch(2, 0x3b)]).to.deep.equal([[0x40], [0, 0]]);
  });

  it('halves its counts with each larger range, at the address that it is given', () => {
    const it = chip({ i2c: '0x69' });
    expect(it.send([0x6b, 0], 0x68)).to.equal(false);
    it.send([0x6b, 1]);
    it.send([0x1b, 0x08, 0x18]);
    expect(words(it.fetch(10, 0x3b), false)).to.deep.equal([1024, -2048, 6144, -3920, 4585]);
  });

  it('follows its offsets once it has been read, so that a calibration ends', () => {
    const it = chip().set({ az: 1 });
    it.send([0x6b, 0]);
    it.fetch(2, 0x47);
    // The lowest bit of an accelerometer's offset does not count.
    it.send([0x06, 0xfc, 0x01, 0x08, 0x00, 0x00, 0x02]);
    it.send([0x13, 0xff, 0xff, 0x00, 0x0a, 0x00, 0x64]);
    expect(words(it.fetch(14, 0x3b), false)).to.deep.equal([0, 0, 16400, -3920, 9166, -27470, 400]);
    it.send([0x1b, 0x08, 0x08]);
    expect(words(it.fetch(14, 0x3b), false)).to.deep.equal([0, 0, 8200, -3920, 4583, -13735, 200]);
  });

  it('reads true with the offsets that it is given first, as the chip that they are for does', () => {
    const it = chip();
    for (const offset of [0x06, 0x02]) {
      it.send([0x6b, 0x80]);
      it.send([0x6b, 0]);
      it.fetch(1, 0x75);
      it.send([0x06, offset, 0x00]);
      expect(words([...it.fetch(2, 0x3b), ...it.fetch(2, 0x3b)], false)).to.deep.equal([
        8192, 8192,
      ]);
      it.send([0x06, offset, 0x10]);
      expect(words(it.fetch(2, 0x3b), false)).to.deep.equal([8320]);
    }
  });

  it('says that it has no motion processor', () => {
    const it = chip();
    it.send([0x6a, 0xc0]);
    expect(it.events.at(-1).what).to.equal("the MPU-6050's FIFO or motion processor");
  });
});
