// `node scripts/launch.js FILE.ts ARGS`: sets the checkout up, then runs one of its programs.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installPackages } from './install.js';

const RIG_ERROR = 3;

if (!(await installPackages())) {
  console.error('npm could not install the packages; its reason is above.');
  process.exit(RIG_ERROR);
}

const loader = import.meta.resolve('./typescript.js');
await import(loader);
process.execArgv.push(`--import=${loader}`);

const program = join(import.meta.dirname, '..', process.argv[2]);
process.argv.splice(1, 2, program);
// npm moves to the package's root, but a relative path means where the user typed the command.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(program).href);
