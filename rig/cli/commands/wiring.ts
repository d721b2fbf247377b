import { join } from 'node:path';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError, messageOf } from '../../common/errors.ts';
import { benchOption, profileOption, textOption } from '../options.ts';

const options = {
  profile: profileOption,
  bench: benchOption,
  out: textOption('out', 'A folder for the diagram and the wiring-test sketch'),
};

export const command: CommandModule<object, InferredOptionTypes<typeof options>> = {
  command: 'wiring',
  describe: 'Show how to wire the probe to the board',
  builder: options,
  handler: async ({ bench, out, ...args }) => {
    const { wiringDiagram, wiringTable } = await import('../../doctor/diagram.ts');
    const { WIRING_TEST, wiringTestFiles } = await import('../../doctor/test-sketch.ts');
    const { wiresOf } = await import('../../doctor/wires.ts');
    const { defaultWiring } = await import('../../probe/wiring.ts');
    const { loadProfile } = await import('../labs.ts');
    const { readBenchFile } = await import('../../claim/bench-file.ts');
    const { saveFile } = await import('../../common/save.ts');

    const profile = loadProfile(args.profile);
    const wiring = bench === undefined ? undefined : readBenchFile(bench, profile).wiring;
    const wires = wiresOf(profile, wiring ?? defaultWiring(profile));
    console.log(wiringTable(profile, wires));
    if (out === undefined) return;

    const [diagram, sketch] = [join(out, 'wiring.svg'), join(out, WIRING_TEST)];
    try {
      await saveFile(diagram, wiringDiagram(profile, wires));
      for (const [name, text] of Object.entries(wiringTestFiles(profile))) {
        await saveFile(join(sketch, name), text);
      }
    } catch (error) {
      throw new InputError(`--out: ${messageOf(error)}`);
    }
    console.log(`\nThe diagram is ${diagram}. To upload the wiring test to the board:`);
    console.log(`  arduino-cli compile -b ${profile.board.fqbn} -u -p BOARD_PORT "${sketch}"`);
  },
};
