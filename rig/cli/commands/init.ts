import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { CommandModule } from 'yargs';
import { InputError, messageOf } from '../../common/errors.ts';
import { packagePath } from '../../common/package.ts';
import { textOption } from '../options.ts';

export const command: CommandModule<object, { file: string; profile?: string }> = {
  command: 'init [file]',
  describe: 'Write a commented profile to start your own game from',
  builder: (yargs) =>
    yargs
      .positional('file', {
        type: 'string',
        default: 'my-game.yaml',
        describe: 'The file to write',
      })
      .options({ profile: textOption('profile', 'The profile to start from (default simon)') }),
  handler: async ({ file, profile }) => {
    const { loadProfile } = await import('../labs.ts');
    const { SCHEMA_FILE, starterProfile } = await import('../../profile/starter.ts');
    const text = starterProfile(loadProfile(profile), basename(file, extname(file)));
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text, { flag: 'wx' });
      copyFileSync(packagePath('rig', 'profile', SCHEMA_FILE), join(dirname(file), SCHEMA_FILE));
    } catch (error) {
      const exists = (error as NodeJS.ErrnoException).code === 'EEXIST';
      throw new InputError(exists ? `${file} exists already; name another file` : messageOf(error));
    }
    console.log(`Wrote ${file}. Edit it, then test a sketch with --profile ${file}`);
  },
};
