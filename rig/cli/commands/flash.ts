import type { CommandModule, InferredOptionTypes } from 'yargs';
import { benchOption, portOption } from '../options.ts';
import { stopSignal } from '../signals.ts';

const options = { port: portOption, bench: benchOption };

export const command: CommandModule<object, InferredOptionTypes<typeof options>> = {
  command: 'flash',
  describe: "Put the rig's firmware on the probe, an Uno or a Nano",
  builder: options,
  handler: async ({ port, bench }) => {
    const { claimBench } = await import('../../claim/claim-bench.ts');
    const { flashProbe } = await import('../../flash/flash-probe.ts');
    const signal = stopSignal();
    const { serial, release } = await claimBench({ port, bench, signal });
    try {
      console.log(`Flashing the probe on ${serial.port}...`);
      const bootloader = await flashProbe(serial.port, signal);
      console.log(`Written through ${bootloader}, and verified. The probe can now be wired.`);
    } finally {
      await release();
    }
  },
};
