import { expect } from 'chai';
import { BareProbe, emulatedUno } from '../probe/testing/bare-probe.ts';
import { SENSE_CHANNELS } from '../probe/channels.ts';
import { USB_BRIDGES } from './usb-bridge.ts';

const bridge = USB_BRIDGES['16u2'];

describe("a genuine Uno's USB chip", () => {
  it('runs at the rates that its crystal gives', () => {
    const rates = [57_600, 115_200, 500_000].map((asked) => Math.round(bridge.baud(asked)));
    expect(rates).to.deep.equal([58_824, 117_647, 500_000]);
  });

  it("runs at the very rates of the probe's firmware", async () => {
    const bare = new BareProbe(emulatedUno(), bridge);
    await bare.sleep(10_000);
    expect(1e7 / bare.board.byteUs).to.be.closeTo(bridge.baud(57_600), 1);
    await bare.connect();
    expect(1e7 / bare.board.byteUs).to.be.closeTo(bridge.baud(500_000), 1);
  });

  async function flooded(stallUs) {
    const bare = new BareProbe(emulatedUno(), bridge);
    const [pin] = SENSE_CHANNELS;
    bare.setLevel(pin, true, 0);
    const { probe, eventsOf } = await bare.connect();
    await probe.listen(pin, 115_200);
    bare.print(pin, Buffer.from('12\r\n'.repeat(500)), bare.nowUs() + 1000);
    await bare.sleep(50_000);
    bare.toHost.stall(stallUs);
    await bare.sleep(200_000);
    return { heard: eventsOf('byte').length, losses: eventsOf('lost').length };
  }

  it('carries a console that never pauses through its 128 bytes', async () => {
    expect(await flooded(0)).to.deep.equal({ heard: 2000, losses: 0 });
  });

  it('overwrites them when the host pauses, and the rig reports the loss', async () => {
    const { heard, losses } = await flooded(30_000);
    expect(heard).to.be.below(2000);
    expect(losses).to.equal(1);
  });
});
