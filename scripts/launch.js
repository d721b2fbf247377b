// `node scripts/launch.js FILE.ts ARGS`: sets the checkout up, then runs one of its programs.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installPackages } from './install.js';
import { builtPath, transpile } from './transpile.js';

const RIG_ERROR = 3;

if (!(await installPackages()) || !(await transpile())) {
  console.error('The checkout could not be set up; the reason is above.');
  process.exit(RIG_ERROR);
}

const program = builtPath(join(import.meta.dirname, '..', process.argv[2]));
process.argv.splice(1, 2, program);
// npm moves to the package's root, but a relative path means where the user typed the command.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(program).href);
