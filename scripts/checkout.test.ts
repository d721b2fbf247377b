import { readdirSync } from 'node:fs';
import { expect } from 'chai';
import { ESLint } from 'eslint';
import { packagePath } from '../rig/common/package.ts';
import { RIG, runCommand, start } from '../testing/command.ts';
import { FLAGS, swallowedFlags } from './swallowed-flags.js';

describe('npm run rig', () => {
  it('refuses a flag that npm kept, and gives the right spelling', async () => {
    const { exitCode, output } = await start(['npm', 'run', 'rig', '--sketch=bad.ino'], {
      cwd: packagePath(),
    }).ended;
    expect(exitCode).to.equal(2);
    expect(output).to.contain('npm run rig -- --sketch=bad.ino');
  });

  it('spells that so that PowerShell keeps the dashes', () => {
    const env = { npm_lifecycle_event: 'rig', npm_config_sketch: 'true' };
    expect(swallowedFlags(['a.ino'], env, 'win32')).to.equal('npm.cmd run rig -- --sketch a.ino');
  });

  for (const [version, entry] of [
    ['18.20.5', packagePath('scripts', 'launch.js')],
    ['22.11.0', RIG[1]],
  ]) {
    it(`says in one sentence that Node ${version} is too old`, async () => {
      const older = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'${version}'})`;
      const { exitCode, output } = await start([RIG[0], '--import', older, entry]).ended;
      expect(exitCode).to.equal(3);
      expect(output).to.match(/^simon-rig: Node \S+ is too old: install 20.19, or 22.12 .*\n$/);
    });
  }

  it("knows every flag of every command, but npm's own", async () => {
    const commands = readdirSync(packagePath('rig', 'cli', 'commands')).flatMap(
      (file) => /^(\w+)\.ts$/.exec(file)?.[1] ?? [],
    );
    const helps = await Promise.all(commands.map((name) => runCommand([name, '--help'])));
    const flags = helps.flatMap(({ output }) =>
      [...output.matchAll(/^ +(?:-\w, )?--([a-z-]+)/gm)].map(([, flag]) => flag),
    );
    expect([...FLAGS, 'help', 'version', 'verbose']).to.include.members([...new Set(flags)]);
  });
});

describe('the linter', () => {
  const linter = new ESLint({ cwd: packagePath() });
  for (const [filePath, from, isRefused] of [
    ['rig/judge/a.ts', '../game/draws.ts', true],
    ['rig/grade/record/a.ts', '../../game/memory-game.ts', true],
    ['rig/cli/commands/a.ts', '../../game/memory-game.ts', true],
    ['rig/cli/labs.ts', '../game/memory-game.ts', false],
    ['specs/a.spec.ts', '../rig/judge/judge.ts', true],
    ['specs/a.spec.ts', '../rig/game/memory-game.ts', false],
  ]) {
    it(`${isRefused ? 'refuses' : 'allows'} ${from} in ${filePath}`, async () => {
      const [{ errorCount }] = await linter.lintText(`import '${from}';\n`, { filePath });
      expect(errorCount).to.equal(Number(isRefused));
    });
  }
});
