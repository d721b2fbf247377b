import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installPackages, linkSelf } from './install.js';
import { swallowedFlags } from './swallowed-flags.js';
import { builtPath, transpile } from './transpile.js';

const [BAD_INPUT, RIG_ERROR] = [2, 3];

const respelt = swallowedFlags(process.argv.slice(3));
if (respelt) {
  console.error(
    `simon-rig: npm kept the options for itself, since "--" is missing. Write:\n  ${respelt}`,
  );
  process.exit(BAD_INPUT);
}

if (!(await installPackages()) || !(await transpile(process.argv[2]))) {
  console.error('The checkout could not be set up; the reason is above.');
  process.exit(RIG_ERROR);
}

linkSelf();

const program = builtPath(join(import.meta.dirname, '..', process.argv[2]));
process.argv.splice(1, 2, program);
// npm moves to the package's root, but a relative path means where the user typed the command.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(program).href);
