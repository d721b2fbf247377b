// The thread that runs a lab's own specs, so that one which never ends can be ended.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { moduleFor } from './counted-assert.ts';
import { serveJobs } from './own-jobs.ts';

const [loose, strict] = [moduleFor('loose'), moduleFor('strict')];
register(new URL('./imports.js', import.meta.url), {
  data: {
    'simon-rig': new URL('../index.js', import.meta.url).href,
    chai: import.meta.resolve('chai'),
    mocha: import.meta.resolve('mocha'),
    ...{
      assert: loose,
      'node:assert': loose,
      'assert/strict': strict,
      'node:assert/strict': strict,
    },
  },
});

/** A module's syntax error does not say where it is, but `node --check` does. */
function lineOfSyntaxError(file: string): string {
  const args = ['--check', '--input-type=module'];
  const { stderr } = spawnSync(process.execPath, args, {
    input: readFileSync(file),
    encoding: 'utf8',
  });
  return /^\[stdin\](:\d+)/.exec(stderr)?.[1] ?? '';
}

serveJobs({
  importSpec: (file, query) => import(`${pathToFileURL(file).href}?${query}`),
  lineOfSyntaxError,
});
