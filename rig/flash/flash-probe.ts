import { RigError } from '../common/errors.ts';
import { inScratch } from '../common/scratch.ts';
import { PROBE_IMAGE, PROBE_SKETCH } from '../probe/image.ts';
import { writeByAvrdude } from './avrdude.ts';
import { arduinoCli } from './flash-cli.ts';
import { uploadTo } from './upload.ts';

/** Returns the name of the bootloader that took the rig's firmware. */
export const flashProbe = (port: string, signal?: AbortSignal): Promise<string> =>
  writeByAvrdude(PROBE_IMAGE, port, signal);

/** Builds the portable sketch with arduino-cli, and uploads it. */
export function flashProbeSketch(fqbn: string, port: string, signal?: AbortSignal): Promise<void> {
  return inScratch(async (built) => {
    const compile = ['--fqbn', fqbn, '--output-dir', built, PROBE_SKETCH];
    const { failure } = await arduinoCli('compile', compile, signal);
    if (failure) throw new RigError(`arduino-cli could not compile the probe's sketch: ${failure}`);
    await uploadTo(port, ['--fqbn', fqbn, '--input-dir', built, PROBE_SKETCH], signal);
  });
}
