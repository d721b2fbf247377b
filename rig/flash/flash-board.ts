import { setTimeout as sleep } from 'node:timers/promises';
import { RigError } from '../common/errors.ts';
import { logError } from '../common/log.ts';
import { inScratch } from '../common/scratch.ts';
import { listed } from '../common/text.ts';
import { usesBoardPort } from '../probe/wiring.ts';
import type { Board } from '../profile/board.ts';
import { hasUsbChip } from '../profile/console.ts';
import { compileForBoard } from './flash-build.ts';
import { arduinoCli, type ListedPort } from './flash-cli.ts';
import { flashUno } from './flash-uno.ts';
import { type Flashed, type FlashOptions, uploadTo } from './upload.ts';
import { deviceOf } from '../claim/ports.ts';

/** How often, and how far apart, to look for a board that is restarting. */
const RETURN = { looks: 10, pauseMs: 500 };

async function portsOf(board: Board, signal?: AbortSignal): Promise<ListedPort[]> {
  const { failure, detected_ports: detected } = await arduinoCli('board', ['list'], signal);
  if (failure) throw new RigError(`arduino-cli could not list the boards: ${failure}`);
  return (detected ?? [])
    .map(({ port }) => port)
    .filter(({ properties: ids }) =>
      board.usbIds.includes(`${ids?.vid}:${ids?.pid}`.toLowerCase().replaceAll('0x', '')),
    );
}

export async function isPluggedIn(
  port: string,
  board: Board,
  signal?: AbortSignal,
): Promise<boolean> {
  const ports = await portsOf(board, signal);
  return ports.some(({ address }) => deviceOf(address) === deviceOf(port));
}

async function findBoard({
  profile: { board },
  boardPort,
  probePort = '',
  signal,
}: FlashOptions): Promise<ListedPort> {
  const isProbe = (port: string): boolean => deviceOf(port) === deviceOf(probePort);
  if (boardPort !== undefined && isProbe(boardPort))
    throw new RigError(`${boardPort} cannot be both the probe and the board.`);
  const ports = (await portsOf(board, signal)).filter(({ address }) => !isProbe(address));
  if (boardPort !== undefined) {
    return (
      ports.find(({ address }) => deviceOf(address) === deviceOf(boardPort)) ?? {
        address: boardPort,
      }
    );
  }
  const [only, ...others] = ports;
  if (!only) {
    throw new RigError(
      `Found no ${board.name} to upload to. Plug in its USB cable. If a sketch has crashed it, put it into its bootloader by hand.`,
    );
  }
  if (others.length === 0) return only;
  const addresses = listed(ports.map(({ address }) => address));
  throw new RigError(
    `Found more than one ${board.name}, on ${addresses}. Name the right one in a bench file.`,
  );
}

/** A port's name may change as the board restarts. Its serial number does not. */
async function awaitReturn(before: ListedPort, { profile, signal }: FlashOptions): Promise<string> {
  const serialNumber = before.properties?.serialNumber;
  if (!serialNumber) return before.address;
  for (let look = 0; look < RETURN.looks; look++) {
    await sleep(RETURN.pauseMs);
    const ports = await portsOf(profile.board, signal);
    const found = ports.find(({ properties }) => properties?.serialNumber === serialNumber);
    if (found) return found.address;
  }
  throw new RigError(
    `The USB port of the ${profile.board.name} did not come back after the upload.`,
  );
}

async function upload(args: string[], options: FlashOptions): Promise<string> {
  const before = await findBoard(options);
  const reply = await uploadTo(before.address, args, options.signal);
  const after = { ...before, address: reply.updated_upload_port?.address ?? before.address };
  // A sketch that crashes takes its USB port with it. That stops a run only if the console is there.
  return usesBoardPort(options.profile) ? awaitReturn(after, options) : after.address;
}

/** The port that a revived board's bootloader brings. It may have another name and serial number. */
async function revivedPort(options: FlashOptions): Promise<string | undefined> {
  const { profile, revive, signal } = options;
  const addresses = async (): Promise<string[]> =>
    (await portsOf(profile.board, signal)).map(({ address }) => address);
  const before = await addresses();
  if (!(await revive?.())) return undefined;
  for (let look = 0; look < RETURN.looks; look++) {
    await sleep(RETURN.pauseMs);
    const fresh = (await addresses()).find((address) => !before.includes(address));
    if (fresh) return fresh;
  }
  // A sketch that only hung USB has left the port's name in place.
  return (await findBoard(options)).address;
}

async function uploadOrRevive(args: string[], options: FlashOptions): Promise<string> {
  try {
    return await upload(args, options);
  } catch (error) {
    if (!(error instanceof RigError) || options.signal?.aborted) throw error;
    logError('uploading', error);
    const boardPort = await revivedPort(options);
    if (boardPort === undefined) throw error;
    return upload(args, { ...options, boardPort });
  }
}

/** Compiles a sketch with the board's own toolchain, and uploads it to the board under test. */
export function flashBoard(options: FlashOptions): Promise<Flashed> {
  const { source, profile, signal } = options;
  return inScratch(async (folder) => {
    if (hasUsbChip(profile.board)) return flashUno(options, folder);
    const { event, uploadArgs } = await compileForBoard(source, profile.board, folder, signal);
    return event.status === 'built'
      ? { event, boardPort: await uploadOrRevive(uploadArgs, options) }
      : { event };
  });
}
