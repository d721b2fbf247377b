import { expect } from 'chai';
import { Simavr } from '../../testing/simavr/chip.ts';
import { megaChip, megaChipAtReset, unoChip } from '../../testing/simavr/images.ts';
import { ProbeConsole } from '../bench/probe-console.ts';
import { Random } from '../common/random.ts';
import { buildProbe } from '../emulator/setup.ts';
import { SketchProbe } from '../emulator/sketch-probe.ts';
import { USB_BRIDGES } from '../emulator/usb-bridge.ts';
import { byteUsAt } from '../simulator/wires.ts';
import { probeModel } from './model.ts';
import { BareProbe } from './testing/bare-probe.ts';

const BAUD = 115_200;

/** Each firmware, on a processor or a core other than the one that `emulate` gives the Uno. */
const WITNESSES = [
  {
    title: "the Uno's image in simavr",
    id: 'uno',
    prepare: async () => (hooks) => new Simavr(unoChip(), hooks),
  },
  {
    title: "the portable sketch, built with Debian's core for a Mega, in simavr",
    id: 'mega',
    floodLines: 80,
    prepare: async () => (hooks) => new Simavr(megaChip(), hooks),
  },
  {
    title: 'the portable sketch on a virtual Nano 33 BLE',
    id: 'nano33ble',
    prepare: async () => {
      const [program, model] = [await buildProbe('nano33ble'), probeModel('nano33ble')];
      return (hooks) =>
        new SketchProbe({ ...hooks, program, model, consoleChannel: model.senses.at(-1) });
    },
  },
];

describe('a Mega behind its own bootloader, in simavr', () => {
  it('is not greeted until it has left the bootloader, which any byte would keep it in', async () => {
    const bare = new BareProbe(
      (hooks) => new Simavr(megaChipAtReset(), hooks),
      USB_BRIDGES['16u2'],
    );
    try {
      const { probe } = await bare.connect();
      expect(probe.firmware.model.id).to.equal('mega');
      expect(bare.nowUs()).to.be.within(0.8e6, 1.2e6);
      await probe.close();
    } finally {
      bare.board.close();
    }
  });
});

for (const { title, id, floodLines = 200, prepare } of WITNESSES) {
  describe(title, () => {
    let bare, probe, eventsOf, lines, outputs, consolePin, startUs;
    const expectAt = (event, trueUs) =>
      expect(event.us).to.be.closeTo(bare.probeUs(trueUs), event.errorUs);

    beforeEach(async () => {
      bare = new BareProbe(await prepare(), USB_BRIDGES['16u2']);
      ({ probe, eventsOf } = await bare.connect());
      const { senses } = probe.firmware.model;
      [outputs, consolePin] = [senses.slice(0, 3), senses.at(-1)];
      bare.setLevel(consolePin, true, bare.nowUs());
      lines = [];
      new ProbeConsole(probe, BAUD, (event) => event.type === 'line' && lines.push(event));
      await probe.listen(consolePin, BAUD);
      await probe.watch(outputs);
      startUs = bare.nowUs() + 1000;
    });

    afterEach(async () => {
      await probe.close();
      bare.board.close?.();
      for (const { drive } of bare.drives) expect(drive).to.be.oneOf(['low', 'floating']);
    });

    it('stamps edges and lines within its bounds while it plays bounce on time', async () => {
      expect(probe.firmware.model.id).to.equal(id);
      const random = new Random(1);
      const [sent, edges] = [[], []];
      for (let count = 0, us = startUs; count < 60; count++) {
        const text = `ROUND ${random.between(1, 99)} OK\r\n`;
        sent.push({ text, us });
        bare.print(consolePin, Buffer.from(text), us);
        const edge = {
          pin: outputs[count % 3],
          high: count % 6 < 3,
          us: us + random.between(0, 1000),
        };
        bare.setLevel(edge.pin, edge.high, edge.us);
        edges.push(edge);
        us += text.length * byteUsAt(BAUD) + (count % 2) * random.between(500, 9000);
      }
      let dueUs = probe.earliestUs();
      const bounce = () => Array.from({ length: 24 }, () => (dueUs += random.between(150, 900)));
      const waveforms = [bounce(), ((dueUs += 30_000), bounce())];
      for (const edgesUs of waveforms) probe.play(2, edgesUs);
      await bare.sleep(300_000);

      expect([...eventsOf('lost'), ...eventsOf('unplayed')]).to.deep.equal([]);
      expect(lines.map(({ text }) => text)).to.deep.equal(sent.map(({ text }) => text));
      lines.forEach((line, n) => expectAt(line, sent[n].us));
      expect(eventsOf('edge')).to.have.length(edges.length);
      for (const pin of outputs) {
        const own = (list) => list.filter((edge) => edge.pin === pin);
        own(eventsOf('edge')).forEach((edge, n) => expectAt(edge, own(edges)[n].us));
      }
      expect(bare.drives).to.have.length(48);
      waveforms.flat().forEach((us, n) => {
        expectAt(eventsOf('played')[n], bare.drives[n].us);
        expect(bare.probeUs(bare.drives[n].us)).to.be.closeTo(us, probe.edgeErrorUs);
      });
    });

    it('gives a short pulse once and within its bounds, just after a press too', async () => {
      const edges = [];
      for (let widthUs = 300; widthUs >= 12; widthUs -= 9) {
        const [pin, dueUs] = [outputs[edges.length % 3], probe.earliestUs()];
        probe.play(2, [dueUs, dueUs + 1000]);
        const us = dueUs - bare.probeUs(0) + 1300 + widthUs;
        edges.push({ pin, high: true, us }, { pin, high: false, us: us + widthUs });
        for (const edge of edges.slice(-2)) bare.setLevel(edge.pin, edge.high, edge.us);
        await bare.sleep(us - bare.nowUs() + 2000);
      }
      await bare.sleep(50_000);
      const brief = ({ pin, high }) => [pin, high];
      expect(eventsOf('edge').map(brief)).to.deep.equal(edges.map(brief));
      eventsOf('edge').forEach((edge, n) => expectAt(edge, edges[n].us));
    });

    it('relays a console that never pauses, and gives no part of a line that it dropped', async () => {
      bare.print(consolePin, Buffer.from('0123456789\r\n'.repeat(200)), startUs);
      await bare.sleep(300_000);
      expect(new Set(lines.map(({ text }) => text))).to.have.all.keys('0123456789\r\n');
      expect(lines).to.have.length.at.least(floodLines);
      expect(eventsOf('lost').length > 0).to.equal(lines.length < 200);
    });

    it('mutes a pin that changes too fast, notices when it goes dark, and loses no time', async () => {
      for (let edge = 0; edge < 2000; edge++)
        bare.setLevel(outputs[0], edge % 2 === 0, startUs + 15 * edge);
      await bare.sleep(60_000);
      expect(
        eventsOf('muted')
          .slice(-2)
          .map(({ muted }) => muted),
      ).to.deep.equal([true, false]);
      expect(eventsOf('edge')).to.have.length.below(200);
      const dark = eventsOf('edge').at(-1);
      expect(dark).to.include({ high: false });
      expectAt(dark, startUs + 15 * 1999);
      bare.setLevel(outputs[1], true, startUs + 70_000);
      await bare.sleep(50_000);
      expectAt(eventsOf('edge').at(-1), startUs + 70_000);
    });

    it('tells a pull-up from a slow rise and from none', async () => {
      bare.pulledUp.add(2);
      bare.setLevel(3, true, bare.nowUs() + 20_000);
      const rises = await Promise.all([2, 3, 4].map((pin) => probe.testRise(pin)));
      expect(rises).to.deep.equal(['present', 'slow', 'absent']);
    });

    it('lets go of a line a second after its host has gone', async () => {
      await probe.hold(7, true);
      bare.toProbe.stall(Infinity);
      await bare.sleep(1.1e6);
      const [held, released] = bare.drives;
      expect(released).to.include({ pin: 7, drive: 'floating' });
      expect(released.us - held.us).to.be.closeTo(1e6, 50_000);
    });
  });
}
