import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import fc from 'fast-check';
import firmataIo from 'firmata-io';
import five from 'johnny-five';
import { buildFirmware } from '../../scripts/build-firmware.ts';
import { FIRMWARE, PROBE_IMAGE } from './image.ts';
import { probeModel } from './model.ts';
import { encodeCommand, waveformValues } from './protocol.ts';
import { BareProbe } from './testing/bare-probe.ts';

const sysex = (...command) => [0xf0, ...encodeCommand(...command), 0xf7];

function started() {
  const bare = new BareProbe();
  const send = (bytes, thenUs = 1000) => {
    bare.board.send(bytes);
    bare.board.runUntil(bare.nowUs() + bytes.length * bare.board.byteUs + thenUs);
  };
  send([], 10_000);
  send(sysex(0, 'start'));
  return { bare, send };
}

describe("the probe's firmware", () => {
  it('is the image that its source builds', () => {
    expect(buildFirmware() === readFileSync(PROBE_IMAGE, 'utf8'), 'npm run firmware').to.equal(
      true,
    );
  });

  it('connects to a plain johnny-five, whose writes and pull-ups it ignores', async () => {
    const bare = new BareProbe();
    const port = await bare.open('probe', 57_600);
    const transport = Object.assign(new EventEmitter(), { write: (bytes) => port.write(bytes) });
    port.on('data', (bytes) => transport.emit('data', bytes));
    const io = new firmataIo.Firmata(transport, {});
    await bare.sleep(200_000);
    const board = new five.Board({ io, repl: false, sigint: false, debug: false });
    await once(board, 'ready');
    expect(io.firmware.name).to.equal(FIRMWARE.name);
    expect(io.analogPins).to.deep.equal([14, 15, 16, 17, 18, 19]);

    board.pinMode(2, io.MODES.PULLUP);
    board.pinMode(3, io.MODES.OUTPUT);
    board.digitalWrite(3, 1);
    io.reset();
    await bare.sleep(20_000);
    expect(bare.drives).to.deep.equal([]);
  });

  it('never drives a line high, pulls one up or stops working, whatever it is sent', () => {
    const byte = fc.oneof(fc.nat(20), fc.nat(255));
    const operations = ['ping', 'watch', 'listen', 'play', 'hold', 'release', 'test-rise', 'start'];
    const message = fc.oneof(
      fc.array(byte, { maxLength: 200 }),
      fc.tuple(fc.constantFrom(0x90, 0x91, 0x92, 0xe3, 0xf4, 0xf5, 0xff), fc.nat(20), fc.nat(127)),
      fc.record({
        operation: fc.constantFrom(...operations),
        values: fc.oneof(fc.array(byte, { maxLength: 4 }), fc.array(byte, { maxLength: 97 })),
      }),
    );
    const holds = (messages) => {
      const { bare, send } = started();
      let number = 0;
      for (const next of messages) {
        if (Array.isArray(next)) send(next);
        else if (next.operation === 'start') send(sysex(0, 'start'));
        else send(sysex(++number, next.operation, next.values), 3000);
      }
      send(sysex(++number, 'release'), 3000);
      send(sysex(number + 1, 'hold', [12, 1]));
      expect(bare.drives.at(-1)).to.include({ pin: 12, drive: 'low' });
      bare.board.reset();
      send([], 10_000);
      for (const { pin, drive } of bare.drives) {
        expect(drive).to.be.oneOf(['low', 'floating']);
        expect(pin).to.be.oneOf([...probeModel().lines, ...probeModel().senses]);
      }
    };
    const messages = fc.array(message, { minLength: 20, maxLength: 60 });
    fc.assert(fc.property(messages, holds), { seed: 1, numRuns: 50 });
  });

  it('obeys no command with any one bit flipped', () => {
    const { bare, send } = started();
    const command = sysex(1, 'hold', [2, 1]);
    // The last septet has bits to spare.
    for (let bit = 0; bit < 8 * (command.length - 2); bit++) {
      send(command.with(bit >> 3, command[bit >> 3] ^ (1 << (bit & 7))));
    }
    expect(bare.drives).to.deep.equal([]);
    send(command);
    expect(bare.board.driveOf(2)).to.equal('low');
  });

  it('lets go of every line, and of its waveforms, a second after the host falls silent', () => {
    const { bare, send } = started();
    send(sysex(1, 'hold', [7, 1]));
    send(sysex(2, 'play', waveformValues(2, [100_000, 2e6, 2.1e6, 2.2e6])), 900_000);
    expect([2, 7].map((pin) => bare.board.driveOf(pin))).to.deep.equal(['low', 'low']);
    send([], 1.5e6);
    const releases = bare.drives.slice(2);
    expect(releases.map(({ drive }) => drive)).to.deep.equal(['floating', 'floating']);
    expect(releases[1].us).to.be.closeTo(1e6, 50_000);
  });
});
