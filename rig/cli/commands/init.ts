import { basename, extname } from 'node:path';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError } from '../../common/errors.ts';
import { listed } from '../../common/text.ts';
import { BOARD_IDS } from '../../profile/board.ts';
import { librariesOption, textOption, valueOption } from '../options.ts';

const DEFAULT_BOARD = 'nano33ble';
const boards = listed(BOARD_IDS, 'or');

const options = {
  from: {
    ...textOption(
      'from',
      'Your own solution: the rig plays it, and writes the profile of its game',
    ),
    conflicts: ['profile', 'lab'],
  },
  board: valueOption(
    'board',
    `With --from or --lab, the board: ${boards} (default ${DEFAULT_BOARD})`,
    boards,
    (text) => BOARD_IDS.find((id) => id === text.toLowerCase()),
  ),
  libraries: {
    ...librariesOption,
    describe: 'A folder of the Arduino libraries that it needs',
    implies: 'from',
  },
  profile: textOption('profile', 'The profile to start from (default simon)'),
  lab: {
    type: 'boolean',
    conflicts: 'profile',
    describe: 'Start a lab that is no memory game: a profile, a spec and a sketch',
  },
} as const;

export const command: CommandModule<
  object,
  InferredOptionTypes<typeof options> & { file?: string }
> = {
  command: 'init [file]',
  describe: 'Write a commented profile to start your own game or lab from',
  builder: (yargs) =>
    yargs
      .positional('file', {
        type: 'string',
        describe: 'The file to write (default my-game.yaml or my-lab.yaml)',
      })
      .options(options),
  handler: async ({ lab, file = lab ? 'my-lab.yaml' : 'my-game.yaml', profile, from, ...more }) => {
    if (from !== undefined) {
      const { initFrom } = await import('../init-from.ts');
      return initFrom(file, from, more.board ?? DEFAULT_BOARD, more.libraries);
    }
    if (more.board && !lab) throw new InputError('--board goes with --from or --lab');
    const { jsonSchema, loadProfile } = await import('../labs.ts');
    const { starterLab, starterProfile, writeStarter } = await import('../../profile/starter.ts');
    const name = basename(file, extname(file));
    const files = lab
      ? starterLab(name, more.board ?? DEFAULT_BOARD)
      : { '': starterProfile(loadProfile(profile), name, jsonSchema()) };
    const written = writeStarter(file, files).join(', ');
    console.log(
      `Wrote ${written}. Edit ${lab ? 'them' : 'it'}, then test a sketch with --profile ${file}`,
    );
  },
};
