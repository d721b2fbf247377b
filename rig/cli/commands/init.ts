import { basename, extname } from 'node:path';
import type { CommandModule } from 'yargs';
import { textOption } from '../options.ts';

const options = {
  profile: textOption('profile', 'The profile to start from (default simon)'),
  lab: {
    type: 'boolean',
    conflicts: 'profile',
    describe: 'Start a lab that is no memory game: a profile, a spec and a sketch',
  },
} as const;

export const command: CommandModule<object, { file?: string; profile?: string; lab?: boolean }> = {
  command: 'init [file]',
  describe: 'Write a commented profile to start your own game or lab from',
  builder: (yargs) =>
    yargs
      .positional('file', {
        type: 'string',
        describe: 'The file to write (default my-game.yaml or my-lab.yaml)',
      })
      .options(options),
  handler: async ({ lab, file = lab ? 'my-lab.yaml' : 'my-game.yaml', profile }) => {
    const { jsonSchema, loadProfile } = await import('../labs.ts');
    const { starterLab, starterProfile, writeStarter } = await import('../../profile/starter.ts');
    const name = basename(file, extname(file));
    const files = lab
      ? starterLab(name)
      : { '': starterProfile(loadProfile(profile), name, jsonSchema()) };
    const written = writeStarter(file, files).join(', ');
    console.log(
      `Wrote ${written}. Edit ${lab ? 'them' : 'it'}, then test a sketch with --profile ${file}`,
    );
  },
};
