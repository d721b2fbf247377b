import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of rig/, lowest first. A folder may import only from the rows above its own. */
const LAYERS = [
  ['common'],
  ['profile'],
  ['trace'],
  ['game', 'simulator', 'probe'],
  ['bench', 'emulator', 'judge', 'claim'],
  ['player', 'report', 'doctor', 'flash'],
  ['run', 'nightly'],
  ['grade', 'monitor'],
  ['cli'],
];
const TESTS = ['**/*.test.ts', '**/testing/**'];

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
              regex: `^(\\.\\./)+(${[...LAYERS.slice(level).flat(), 'specs', 'scripts', 'testing'].join('|')})/`,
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
);
