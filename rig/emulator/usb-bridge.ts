import { type Buffering, type BenchTime, USB_FRAME_US, UsbPipe } from './usb-pipe.ts';

/** The chip that joins an Uno's UART to USB. */
export interface UsbBridge {
  /** The rate at which its UART really runs when the host asks for this one. */
  baud(asked: number): number;
  toHost: Buffering;
}

const CRYSTAL_HZ = 16e6;
/** It sends when its Timer0 overflows. */
const FLUSH_US = (256 * 256 * 1e6) / CRYSTAL_HZ;

export const USB_BRIDGES = {
  /** A Nano's. Its latency timer is the worst that a bench brings. */
  ftdi: {
    baud: (asked) => asked,
    toHost: { batchUs: 16_000, promptBytes: 62 },
  },
  /** A genuine Uno's. Its firmware uses double speed at every rate but 57600. */
  '16u2': {
    baud: (asked) => {
      const countsHz = CRYSTAL_HZ / (asked === 57_600 ? 16 : 8);
      return countsHz / Math.max(1, Math.round(countsHz / asked));
    },
    toHost: { batchUs: FLUSH_US, promptBytes: 97, ring: { bytes: 128, packetBytes: 64 } },
  },
} satisfies Record<string, UsbBridge>;

export type BridgeName = keyof typeof USB_BRIDGES;

/** A pipe with no chip in the way: what is written goes with the next frame. */
export function directPipe(clock: BenchTime, deliver: (bytes: Uint8Array) => void): UsbPipe {
  return new UsbPipe(clock, { batchUs: USB_FRAME_US }, deliver);
}
