import { once } from 'node:events';
import type { Board } from 'johnny-five';
import { RigError } from '../common/errors.ts';
import { log } from '../common/log.ts';
import { quoted } from '../common/text.ts';
import { type ProbeHost, openPort, thisComputer } from './host.ts';
import { FIRMWARE } from './image.ts';
import { FIRMATA_BAUD, GREETING, ProbeLink } from './link.ts';
import { probeModel, type ProbeModel, probeModels } from './model.ts';
import type { Firmware, Probe } from './probe.ts';
import { Session } from './session.ts';
import type { StampingProbe } from './stamping-probe.ts';
import { StockProbe } from './stock-probe.ts';

export interface ProbeOptions {
  port: string;
  host?: ProbeHost;
  /** Aborting it releases every line and ends every wait. */
  signal?: AbortSignal;
  /** StandardFirmata boots with this line low, and it stays so until it is played or held. */
  resetPin?: (model: ProbeModel) => number | undefined;
}

/** A bootloader takes 1.4 s, and StandardFirmata then blinks for 2.1 s. */
const HANDSHAKE_US = 6e6;
/**
 * The opening of its port resets a Mega. Any byte in the next 0.84 s makes its bootloader wait 9 s
 * for an upload, and each further one starts that wait again.
 */
const SILENCE_US = 1.2e6;
const ASK_AGAIN_US = 250_000;
const STOCK_NAME = /^StandardFirmata(Plus)?(\.\w+)?$/;
const FLASH_IT = 'Put the probe firmware on it with `simon-rig flash`.';

export async function connectProbe(options: ProbeOptions): Promise<Probe> {
  const { port, host = thisComputer, signal } = options;
  const reason = (): string =>
    signal?.reason instanceof RigError ? signal.reason.message : 'The run was stopped.';
  if (signal?.aborted) throw new RigError(reason());
  const link = new ProbeLink(host, port, await openPort(host, 'probe', port, FIRMATA_BAUD));
  const greetUs = host.nowUs() + SILENCE_US;
  let probe: StampingProbe | StockProbe | undefined;
  const stop = (): void => (probe ? probe.abandon(reason()) : link.fail(reason()));
  signal?.addEventListener('abort', stop);
  link.onClose(() => signal?.removeEventListener('abort', stop));
  try {
    // johnny-five is slow to load, and the probe is in its bootloader meanwhile.
    const { default: five } = await import('johnny-five');
    const { StampingProbe } = await import('./stamping-probe.ts');
    if (signal?.aborted) stop();
    // A probe that has booted announces itself.
    await link.waitFor(() => link.io.firmware.name !== undefined, greetUs - host.nowUs());
    const firmware = await identify(link);
    log({ type: 'firmware', port, name: firmware.name, version: firmware.version });
    const board: Board = new five.Board({ io: link.io, repl: false, sigint: false, debug: false });
    await once(board, 'ready');
    if (firmware.stock) {
      const resetPin = options.resetPin?.(firmware.model);
      probe = new StockProbe(link, firmware, board, resetPin);
      await probe.start();
    } else {
      const session = new Session(link, board, firmware.model);
      probe = new StampingProbe(link, firmware, { board, session, bounds: await session.start() });
      await probe.start();
    }
    noticeRestart(link, probe);
    return probe;
  } catch (error) {
    await (probe ?? link).close();
    throw error;
  }
}

/** Asks until the same name comes twice, since junk or a damaged byte can spell any name once. */
async function identify(link: ProbeLink): Promise<Firmware> {
  const answers: string[] = [];
  link.io.on('queryfirmware', () => answers.push(JSON.stringify(link.io.firmware)));
  const agreed = (): boolean => answers.length > 1 && answers.at(-1) === answers.at(-2);
  for (let waitedUs = 0; !agreed(); waitedUs += ASK_AGAIN_US) {
    if (waitedUs >= HANDSHAKE_US) {
      throw new RigError(
        (await link.rival()) ??
          `Nothing on ${link.path} answers as a probe. Check that this is the probe's port, and not that of the board under test. ${FLASH_IT}`,
      );
    }
    const heard = answers.length;
    link.write(GREETING);
    await link.waitFor(() => answers.length > heard, ASK_AGAIN_US);
  }
  const { name, version } = link.io.firmware;
  const firmware = { name, version: `${version.major}.${version.minor}` };
  if (STOCK_NAME.test(name)) return { ...firmware, stock: true, model: probeModel() };
  const model = probeModels().find(
    ({ id, sketch }) => name === (sketch ? `${FIRMWARE.name}-${id}` : FIRMWARE.name),
  );
  if (model && version.major === FIRMWARE.major) return { ...firmware, stock: false, model };
  throw new RigError(
    `The probe on ${link.path} runs ${quoted(name)} ${firmware.version}, which this rig cannot use. ${FLASH_IT}`,
  );
}

/** Either firmware announces itself when it boots. */
function noticeRestart(link: ProbeLink, probe: Probe): void {
  link.io.on('queryfirmware', () => {
    if (link.io.firmware.name !== probe.firmware.name) return;
    probe.abandon(
      `The probe on ${link.path} restarted. Check its USB cable and its power, and run again.`,
    );
  });
}
