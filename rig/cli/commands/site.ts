import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError } from '../../common/errors.ts';
import { inScratch } from '../../common/scratch.ts';
import { printable } from '../../common/text.ts';
import { countOption, DEFAULT_SEED, labOptions, outOption, seedOption } from '../options.ts';
import { stopSignal } from '../signals.ts';

const options = {
  ...labOptions,
  seed: seedOption,
  out: outOption,
  serve: { type: 'boolean', describe: 'Show the page on this computer, until Ctrl-C' },
  listen: countOption('listen', 'The port for --serve (default: any that is free)', 1, 65535),
} as const;

type Arguments = InferredOptionTypes<typeof options>;

/** Gives the site's size in bytes. */
async function write(dir: string, args: Arguments): Promise<number> {
  const { loadSpecs } = await import('../../judge/check-specs.ts');
  const { saveSite } = await import('../../site/site-folder.ts');
  const { siteFiles } = await import('../../site/site.ts');
  const { loadProfile } = await import('../labs.ts');

  const profile = loadProfile(args.profile, args);
  await loadSpecs(profile);
  await (await import('../solution.ts')).warnOfSolution(profile, args.seed ?? DEFAULT_SEED);
  const checker = fileURLToPath(new URL('../site-worker.js', import.meta.url));
  const files = await siteFiles({ profile, seed: args.seed ?? DEFAULT_SEED, checker });
  await saveSite(dir, files);
  return Object.values(files).reduce((sum, content) => sum + Buffer.byteLength(content), 0);
}

async function serve(dir: string, port?: number): Promise<void> {
  const { serveFolder } = await import('../../site/serve.ts');
  const { server, url } = await serveFolder(dir, port);
  const stopped = once(stopSignal(), 'abort');
  console.log(`The page is at ${url} until you press Ctrl-C.`);
  await stopped;
  server.close().closeAllConnections();
}

export const command: CommandModule<object, Arguments> = {
  command: 'site',
  describe: 'Write a web page on which students check a sketch',
  builder: options,
  handler: async (args) => {
    const { out } = args;
    if (args.listen && !args.serve) throw new InputError('--listen needs --serve');
    if (!out && !args.serve) throw new InputError('Say where to write with --out, or use --serve');
    const publish = async (dir: string): Promise<void> => {
      const megabytes = ((await write(dir, args)) / 1e6).toFixed(1);
      if (out) {
        console.log(`Wrote ${printable(out)} (${megabytes} MB). Put it on any https file host.`);
        console.log(
          'It publishes the profile, its assignment, specs and libraries, but not its sketch.',
        );
      }
      if (args.serve) await serve(dir, args.listen);
    };
    await (out ? publish(out) : inScratch(publish));
  },
};
