import { openSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError, messageOf } from '../../common/errors.ts';
import { inMs } from '../../common/text.ts';
import type { EmulatorReport } from '../../emulator/real-time-job.ts';
import { refuseToReplace } from '../../report/out-folder.ts';
import {
  durationOption,
  labOptions,
  probeOption,
  seedOption,
  sketchOption,
  textOption,
  valueOption,
} from '../options.ts';
import { stopSignal } from '../signals.ts';

const LARGEST_SKEW_PERCENT = 5;

function readSkew(text: string): number | undefined {
  const percent = Number(/^[+-]?(\d+[.,]?\d*|[.,]\d+)(?=\s*%?$)/.exec(text)?.[0].replace(',', '.'));
  return Math.abs(percent) <= LARGEST_SKEW_PERCENT ? percent / 100 : undefined;
}

const options = {
  link: {
    ...textOption('link', "Where the probe's serial device is to appear"),
    demandOption: true,
  },
  'console-link': textOption('console-link', "Where the console's serial device is to appear"),
  sketch: sketchOption,
  ...labOptions,
  probe: probeOption(['uno', 'nano33ble']),
  'self-test': { type: 'boolean', describe: 'Wire the probe to itself, for doctor --self-test' },
  firmware: textOption('firmware', "A hex image for an Uno, in place of the rig's own"),
  bootloader: textOption(
    'bootloader',
    "A hex image of the probe's bootloader, for avrdude to talk to",
  ),
  fault: {
    type: 'string',
    array: true,
    requiresArg: true,
    describe:
      'A fault to produce, such as missing:A0, missing:A0@10s-12s or reset@20s. May be given many times',
  },
  'clock-skew': {
    ...valueOption(
      'clock-skew',
      "How much too fast the probe's clock runs, in percent (default 0.5)",
      `a percentage from -${LARGEST_SKEW_PERCENT} to ${LARGEST_SKEW_PERCENT}`,
      readSkew,
    ),
    // Or a value that starts with a minus would be taken for a flag.
    nargs: 1,
  },
  bridge: valueOption(
    'bridge',
    "An Uno's USB chip: ftdi (the default) or 16u2",
    'ftdi or 16u2',
    (text) => (['ftdi', '16u2'] as const).find((name) => name === text.toLowerCase()),
  ),
  'usb-batch': durationOption('usb-batch', 'How long USB holds bytes back (default 16ms for ftdi)'),
  truth: textOption('truth', 'A file in which to record what really happened, as JSON Lines'),
  seed: { ...seedOption, describe: "Seeds the bench's noise (default 1)" },
} as const;

function createTruthFile(file: string): number {
  refuseToReplace('--truth', file, /^\{"type":"emulation"/);
  try {
    return openSync(file, 'w');
  } catch (error) {
    throw new InputError(`--truth: ${messageOf(error)}`);
  }
}

function appendTruth(file: number, reports: EmulatorReport[]): void {
  const events = reports.filter((report) => report.type === 'truth').map(({ event }) => event);
  writeFileSync(file, events.map((event) => `${JSON.stringify(event)}\n`).join(''));
}

/** What is worth a line in the terminal. */
function describe(report: EmulatorReport): string | undefined {
  if (report.type === 'late') {
    return `This machine is busy: the bench is ${inMs(report.byUs, 0)} behind, so a run may be inconclusive.`;
  }
  if (report.type !== 'truth') return undefined;
  const { event } = report;
  if (event.type === 'port')
    return `The ${event.port}'s port was ${event.open ? 'opened' : 'closed'}.`;
  if (event.type === 'fault') return `Fault: ${event.kind}.`;
  if (event.type === 'mended') return `The fault has ended: ${event.kind}.`;
  if (event.type === 'board' && event.state === 'halted') return 'The sketch has stopped for good.';
  if (event.type === 'board' && event.state === 'stranded')
    return 'The board is stuck in its bootloader.';
  return undefined;
}

export const command: CommandModule<object, InferredOptionTypes<typeof options>> = {
  command: 'emulate',
  describe: 'Serve an emulated probe and board behind a serial device, until stopped (Linux)',
  builder: options,
  handler: async (args) => {
    const { loadProfile } = await import('../labs.ts');
    const { clearForLink, serve } = await import('../../emulator/serve.ts');
    const { prepare } = await import('../../emulator/setup.ts');
    const { probeModel } = await import('../../probe/model.ts');
    const { sensedSignals } = await import('../../profile/signal.ts');
    const { link, consoleLink } = args;
    const unoFlag = (['firmware', 'bootloader', 'bridge'] as const).find((flag) => args[flag]);
    if (unoFlag && args.probe === 'nano33ble')
      throw new InputError(`--${unoFlag} is only for an Uno`);
    const links = { probe: resolve(link), console: consoleLink && resolve(consoleLink) };
    if (links.probe === links.console)
      throw new InputError('--link and --console-link must differ');
    for (const path of Object.values(links)) if (path) clearForLink(path);

    const profile = loadProfile(args.profile, args);
    // An adapter frees the console's sense pin for a lab that needs them all.
    const isFull = sensedSignals(profile).length === probeModel(args.probe).senses.length;
    const rewiring = isFull && consoleLink ? { console: null } : {};
    const setup = await prepare({
      ...args,
      profile,
      rewiring,
      faults: args.fault,
      usbBatchUs: args.usbBatch,
    });
    const truthFile = args.truth === undefined ? undefined : createTruthFile(args.truth);
    const ports = `--port ${link}${consoleLink ? ` --console ${consoleLink}` : ''}`;
    const ready = `Ready for ${ports}. Ctrl-C stops it.`;
    await serve(setup, links, stopSignal(), (reports) => {
      for (const report of reports) {
        const line = report.type === 'ready' ? ready : describe(report);
        if (line) console.log(line);
      }
      if (truthFile !== undefined) appendTruth(truthFile, reports);
    });
  },
};
