import { format, resolveConfig } from 'prettier';
import { packagePath } from '../rig/common/package.ts';
import { runCommand } from '../testing/command.ts';

export const REFERENCE_PAGE = 'docs/commands.md';

const RUN = 'a run';

const OPENING = `<!-- Written by \`npm run reference\`. Change a command's help, not this page. -->

# Commands

\`simon-rig\` alone makes ${RUN}: it tests a board (\`--port\`) or a sketch. Each command has \`--help\` and \`--version\`.
A duration carries its unit, as in \`90s\`, \`30min\` or \`2h\`. [The README](../README.md#manual) has a guide for each task.
`;

interface Help {
  name: string;
  usage: string;
  summary: string;
  options: { flag: string; meaning: string; isRequired: boolean }[];
}

async function textOf(...command: string[]): Promise<string> {
  const { exitCode, output } = await runCommand([...command, '--help']);
  if (exitCode !== 0) throw new Error(`simon-rig ${command.join(' ')} --help failed: ${output}`);
  return output;
}

function helpIn(name: string, text: string): Help {
  const [usage = '', summary = ''] = text.replaceAll('simon-rig ', '').split('\n\n');
  const entries = text.matchAll(/^ {6}(--[\w-]+) +([^]*?)\s*\[(?:string|boolean|array)\](.*)/gm);
  const options = [...entries]
    .filter(([, flag]) => flag !== '--version')
    .map(([, flag = '', meaning = '', rest = '']) => ({
      flag,
      meaning: meaning.replace(/\s+/g, ' ').replaceAll('*', '\\*'),
      isRequired: rest.includes('required'),
    }));
  return { name, usage, summary: summary.replace(/\s+/g, ' '), options };
}

const table = (...rows: string[][]): string =>
  [rows[0] ?? [], rows[0]?.map(() => '---') ?? [], ...rows.slice(1)]
    .map((cells) => `| ${cells.join(' | ')} |\n`)
    .join('');

/** The text of the page: each command that the main help lists, and each option once for each meaning. */
export async function commandReference(): Promise<string> {
  const main = await textOf();
  const names = [...main.matchAll(/^ {2}simon-rig (\w+)/gm)].flatMap(([, name]) => name ?? []);
  const commands = await Promise.all(names.map(async (name) => helpIn(name, await textOf(name))));
  const takers = new Map<string, string[]>();
  for (const { name, options } of [helpIn(RUN, main), ...commands]) {
    for (const { flag, meaning } of options) {
      const key = `\`${flag}\` | ${meaning}`;
      takers.set(key, [...(takers.get(key) ?? []), name]);
    }
  }
  const usageOf = ({ usage, options }: Help): string =>
    [usage, ...options.filter(({ isRequired }) => isRequired).map(({ flag }) => flag)].join(' ');
  const page = [
    OPENING,
    table(
      ['Command, and what it needs', 'Does'],
      ...commands.map((each) => [`\`${usageOf(each)}\``, each.summary]),
    ),
    '## Options\n',
    table(
      ['Option', 'Meaning', 'Of'],
      ...[...takers].sort().map(([key, of]) => [key, of.join(', ')]),
    ),
  ].join('\n');
  const filepath = packagePath(REFERENCE_PAGE);
  return format(page, { ...(await resolveConfig(filepath)), filepath });
}
