// Everything that `npm test` checks. Arguments name test files, to run those alone.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { packagePath } from '../rig/common/package.ts';
import { ensureSystemPackages } from './system-packages.ts';
import { toolScript } from './tools.ts';
import { builtPath } from './transpile.js';

/** Each test process holds a compiler of about 450 MB. */
const MOST_JOBS = 4;
/** Not the whole folder, where the manual has its readers write labs and marks of their own. */
const CODE = ['rig', 'specs', 'scripts', 'testing', 'docs', 'examples', 'eslint.config.js'];
const FORMATTED = [...CODE, '*.md', '{package,tsconfig*,.mocharc,.prettierrc}.json'];

async function runTool(script: string, args: string[]): Promise<{ ok: boolean; output: string }> {
  const child = spawn(process.execPath, [script, ...args], {
    cwd: packagePath(),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output += text));
  child.stdout.pipe(process.stdout);
  const [code] = await once(child, 'close');
  return { ok: code === 0, output: stripVTControlCharacters(output) };
}

ensureSystemPackages();
const files = process.argv.slice(2).map((file) => builtPath(resolve(file)));
const linters =
  files.length > 0
    ? []
    : await Promise.all([
        runTool(toolScript('eslint'), ['--max-warnings', '0', ...CODE]),
        runTool(toolScript('prettier'), ['--check', '--log-level', 'warn', ...FORMATTED]),
        runTool(toolScript('typescript', 'tsc'), []),
      ]);
const jobs = Math.max(2, Math.min(availableParallelism(), MOST_JOBS));
const tests = files.length > 0 ? files : ['dist/**/*.test.js'];
const mocha = await runTool(toolScript('mocha'), ['--parallel', '--jobs', String(jobs), ...tests]);

const count = (word: string): number =>
  Number(new RegExp(`^ +(\\d+) ${word}`, 'm').exec(mocha.output)?.[1] ?? 0);
const failed =
  Math.max(count('failing'), mocha.ok && count('passing') > 0 ? 0 : 1) +
  linters.filter(({ ok }) => !ok).length;
console.log(`${count('passing')} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
