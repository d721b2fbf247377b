import type { CommandModule, InferredOptionTypes } from 'yargs';
import { benchOption, logOption, portOption, probeOption } from '../options.ts';
import { stopSignal } from '../signals.ts';

const options = { probe: probeOption(), port: portOption, bench: benchOption, log: logOption };

export const command: CommandModule<object, InferredOptionTypes<typeof options>> = {
  command: 'flash',
  describe: "Put the rig's firmware on the probe",
  builder: options,
  handler: async ({ probe, port, bench }) => {
    const { claimBench } = await import('../../claim/claim-bench.ts');
    const { flashProbe, flashProbeSketch } = await import('../../flash/flash-probe.ts');
    const { probeModel } = await import('../../probe/model.ts');
    const [signal, toFlash] = [stopSignal(), probeModel(probe)];
    const { serial, release } = await claimBench({ port, bench, signal, toFlash });
    try {
      console.log(`Flashing the probe on ${serial.port}...`);
      if (toFlash.sketch) {
        await flashProbeSketch(toFlash.sketch.fqbn, serial.port, signal);
        console.log('Uploaded. The probe can now be wired.');
      } else {
        const bootloader = await flashProbe(serial.port, signal);
        console.log(`Written through ${bootloader}, and verified. The probe can now be wired.`);
      }
    } finally {
      await release();
    }
  },
};
