import { join } from 'node:path';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError, messageOf } from '../../common/errors.ts';
import { benchOption, probeOption, profileOption, textOption } from '../options.ts';

const options = {
  profile: profileOption,
  probe: probeOption(),
  bench: benchOption,
  out: textOption('out', 'A folder for the diagram and the wiring-test sketch'),
};

export const command: CommandModule<object, InferredOptionTypes<typeof options>> = {
  command: 'wiring',
  describe: 'Show how to wire the probe to the board',
  builder: options,
  handler: async ({ bench, out, ...args }) => {
    const { wiringDiagram } = await import('../../doctor/diagram.ts');
    const { WIRING_TEST, wiringTestFiles } = await import('../../doctor/test-sketch.ts');
    const { unplayableParts } = await import('../../doctor/unplayable.ts');
    const { wiringTable } = await import('../../doctor/wiring-table.ts');
    const { probeModel } = await import('../../probe/model.ts');
    const { wiringOf } = await import('../../probe/wiring.ts');
    const { loadProfile } = await import('../labs.ts');
    const { readBenchFile } = await import('../../claim/bench-file.ts');
    const { refuseToReplace } = await import('../../report/out-folder.ts');
    const { saveFile } = await import('../../common/save.ts');

    const profile = loadProfile(args.profile);
    const probe = probeModel(args.probe);
    const file = bench === undefined ? {} : readBenchFile(bench, profile);
    const hasAdapter = file.console !== undefined;
    const wiring =
      file.wiring?.(probe, hasAdapter) ??
      wiringOf(profile, probe, hasAdapter ? { console: null } : {});
    const unplayable = await unplayableParts(profile, '--sketch');
    console.log([wiringTable(profile, wiring), unplayable].filter(Boolean).join('\n\n'));
    if (out === undefined) return;

    const [diagram, sketch] = [join(out, 'wiring.svg'), join(out, WIRING_TEST)];
    const files = wiringTestFiles(profile);
    refuseToReplace('--out', diagram, /^<svg .*\n *<title>The bench for /);
    for (const name of Object.keys(files))
      refuseToReplace('--out', join(sketch, name), /simon-rig (wiring|doctor)/);
    try {
      await saveFile(diagram, wiringDiagram(profile, wiring));
      for (const [name, text] of Object.entries(files)) {
        await saveFile(join(sketch, name), text);
      }
    } catch (error) {
      throw new InputError(`--out: ${messageOf(error)}`);
    }
    console.log(`\nThe diagram is ${diagram}. To upload the wiring test to the board:`);
    console.log(`  arduino-cli compile -b ${profile.board.fqbn} -u -p BOARD_PORT "${sketch}"`);
  },
};
