import { existsSync, realpathSync } from 'node:fs';
import { SerialPort } from 'serialport';
import { logError } from '../common/log.ts';
import { printable } from '../common/text.ts';
import { type ProbeModel, probeModels } from '../probe/model.ts';
import { BOARD_IDS, type Board, loadBoard } from '../profile/board.ts';
import { hasUsbChip } from '../profile/console.ts';

export interface UsbPort {
  path: string;
  /** `vid:pid` in lower-case hex. */
  usbId: string;
  serialNumber?: string;
}

/** A classic Nano, or a clone of an Uno or a Mega, shows only its USB chip, which adapters have too. */
const USB_CHIPS: Record<string, string> = {
  '0403:6001': 'FT232R',
  '0403:6015': 'FT231X',
  '10c4:ea60': 'CP210x',
  '1a86:55d4': 'CH9102',
  '1a86:7523': 'CH340',
};

/** The USB serial ports. Empty where the system cannot list them, as on Linux with no udevadm. */
export async function listPorts(): Promise<UsbPort[]> {
  const ports = await SerialPort.list().catch((error: unknown) => {
    logError('listing the ports', error);
    return [];
  });
  return ports
    .filter(({ vendorId, productId }) => vendorId && productId)
    .map(({ path, vendorId, productId, serialNumber }) => ({
      path,
      usbId: `${vendorId}:${productId}`.toLowerCase(),
      serialNumber,
    }));
}

/** A port as serialport takes it. On Windows, `com10`, `COM10:` and `\\.\COM10` are `COM10`. */
export function portName(typed: string, platform = process.platform): string {
  const windows = /^(?:[\\/]{2}\.[\\/])?(COM\d+):?$/i.exec(typed.trim());
  return platform === 'win32' && windows?.[1] ? windows[1].toUpperCase() : typed;
}

/** The name under which the system lists a port, and not a link to it. */
export function listedName(port: string): string {
  const name = portName(port);
  // A Windows port is no file, and a missing port is reported when it is opened.
  return !/^COM\d+$/.test(name) && existsSync(name) ? realpathSync(name) : name;
}

/** One name for all the names of a device: its links, and macOS's `cu.` and `tty.` twins. */
export function deviceOf(port: string): string {
  return listedName(port).replace(/^\/dev\/cu\./, '/dev/tty.');
}

/** The board under test that this port belongs to, `preferred` first: two kinds may share an id. An Uno is a probe, but in its own lab. */
export function boardAt(port: UsbPort, preferred?: Board): Board | undefined {
  return [preferred, ...BOARD_IDS.map(loadBoard).filter((board) => !hasUsbChip(board))].find(
    (board) => board?.usbIds.includes(port.usbId),
  );
}

/** The kind of probe that a port's USB id stands for. A Nano 33 BLE may as well be the board. */
export function probeAt({ usbId }: UsbPort): ProbeModel | undefined {
  return probeModels().find(({ usbIds }) => usbIds.includes(usbId));
}

export const isBareChip = ({ usbId }: UsbPort): boolean => usbId in USB_CHIPS;

/** `/dev/ttyACM0 (Arduino Uno, serial number 7503)`. */
export function describePort(port: UsbPort, preferred?: Board): string {
  const named = boardAt(port, preferred) ?? probeAt(port);
  const kind = named?.name ?? USB_CHIPS[port.usbId] ?? `USB id ${port.usbId}`;
  const serial = port.serialNumber ? `, serial number ${port.serialNumber}` : '';
  return printable(`${port.path} (${kind}${serial})`);
}
