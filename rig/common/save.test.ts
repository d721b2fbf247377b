import { rejects } from 'node:assert/strict';
import { promises, readFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { mock } from 'node:test';
import timers from 'node:timers/promises';
import { expect } from 'chai';
import { scratch } from '../../testing/scratch.ts';
import { move } from './save.ts';

describe('a rename on Windows, of a file that another program has open', () => {
  function moveHeld(refusals) {
    const folder = scratch({ new: 'new', 'grades.csv': 'old' });
    const { rename } = promises;
    mock.method(timers, 'setTimeout', async () => undefined);
    mock.method(promises, 'rename', async (...paths) => {
      if (refusals-- > 0) throw Object.assign(new Error('not permitted'), { code: 'EPERM' });
      return rename(...paths);
    });
    syncBuiltinESMExports();
    const file = join(folder, 'grades.csv');
    return move(join(folder, 'new'), file, 'win32').then(() => readFileSync(file, 'utf8'));
  }

  afterEach(() => {
    mock.restoreAll();
    syncBuiltinESMExports();
  });

  it('outwaits a virus scanner', async () => expect(await moveHeld(3)).to.equal('new'));

  it('asks for Excel to be closed', () =>
    rejects(moveHeld(Infinity), { name: 'RigError', message: /grades.csv is open .* Close it/ }));
});
