import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of rig/, lowest first. A folder may import only from the rows above its own. */
const LAYERS = [
  ['common'],
  ['parts'],
  ['profile', 'upload'],
  ['trace'],
  ['simulator', 'probe', 'spec'],
  ['bench', 'emulator', 'judge', 'claim'],
  ['scenario', 'report', 'flash'],
  ['doctor', 'repair'],
  ['run', 'nightly'],
  ['grade', 'monitor', 'site', 'lab'],
  ['game'],
  ['cli'],
];
const BEHIND_THE_LAB = LAYERS.flat().filter(
  (folder) => !['common', 'lab', 'game'].includes(folder),
);
const TESTS = ['**/*.test.ts', '**/testing/**'];

const refusing = (files, but, regex, message) => ({
  files,
  ignores: [...TESTS, ...but],
  rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
});

const importDirection = LAYERS.flatMap((row, level) =>
  row.map((folder) => ({
    files: [`rig/${folder}/**/*.ts`],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: `^(\\.\\./)+(${[
                ...LAYERS.slice(level)
                  .flat()
                  .filter((other) => other !== folder),
                ...(folder === 'game' ? [] : ['specs']),
                'scripts',
                'testing',
              ].join('|')})/`,
              // A part is written in the terms of those who use it, and loads none of them.
              allowTypeImports: folder === 'parts',
              message: 'Imports run one way: see docs/architecture.md.',
            },
          ],
        },
      ],
    },
  })),
);

export default defineConfig(
  { ignores: ['dist/', 'runs/'] },
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: { ...globals.node, ...globals.mocha } } },
  {
    files: ['**/*.ts'],
    ignores: TESTS,
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  ...importDirection,
  // The last rule for a file wins, and the rows above already keep the game from the other folders.
  refusing(
    ['rig/cli/**/*.ts'],
    ['rig/cli/labs.ts'],
    '^(\\.\\./)+(game|specs|scripts|testing)/',
    'Only labs.ts wires the game in.',
  ),
  // The game has a profile/ and a doctor/ of its own, so the depth tells them from the rig's.
  ...['rig/game/*.ts', 'rig/game/*/*.ts'].map((files, depth) =>
    refusing(
      [files],
      [],
      `^(\\.\\./){${depth + 1},}(${[...BEHIND_THE_LAB, 'scripts', 'testing'].join('|')})/`,
      'The game uses the rig only through rig/lab/.',
    ),
  ),
  refusing(
    ['specs/**/*.spec.ts'],
    [],
    '^(?!chai$|(\\.\\./)+rig/(index\\.ts$|(common|lab|game)/))',
    "The game's specs use only the public entry, and what the game may.",
  ),
);
