import { readdirSync } from 'node:fs';
import yargs, { type CommandModule } from 'yargs';
import { hideBin } from 'yargs/helpers';
import { InputError, messageOf } from '../common/errors.ts';
import { logError } from '../common/log.ts';
import { RIG_VERSION } from '../common/package.ts';
import { printable } from '../common/text.ts';
import { EXIT_CODES } from '../judge/result.ts';

async function loadCommands(): Promise<CommandModule[]> {
  const folder = new URL('commands/', import.meta.url);
  const files = readdirSync(folder).filter((file) => file.slice(file.indexOf('.')) === '.js');
  const modules: { command: CommandModule }[] = await Promise.all(
    files.map((file) => import(new URL(file, folder).href)),
  );
  return modules.map(({ command }) => command);
}

// A reader that has seen enough, such as `head`, closes the pipe. The run still has files to write.
process.stdout.on('error', () => {});

try {
  await yargs(hideBin(process.argv))
    .scriptName('simon-rig')
    .locale('en')
    .command(await loadCommands())
    .parserConfiguration({ 'dot-notation': false })
    .strict()
    .middleware(async ({ log }) => {
      if (typeof log === 'string') (await import('./log-file.ts')).keepLog(log);
    })
    .version(RIG_VERSION)
    .alias('help', 'h')
    .wrap(Math.min(100, process.stdout.columns || 100))
    .epilogue('Exit codes: 0 pass, 1 fail, 2 bad input, 3 the rig is at fault, 4 inconclusive.')
    .fail((message, error) => {
      throw message ? new InputError(`${message.replace(/\s*\n\s*/g, ' ')} (see --help)`) : error;
    })
    .parseAsync();
} catch (error) {
  logError('running the command', error);
  console.error(`simon-rig: ${messageOf(error).split('\n').map(printable).join('\n')}`);
  process.exitCode = error instanceof InputError ? EXIT_CODES.badInput : EXIT_CODES.error;
}
