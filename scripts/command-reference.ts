import { runCommand } from '../testing/command.ts';

export const REFERENCE_PAGE = 'docs/commands.md';

const OPENING = `<!-- Written by \`npm run reference\`. Change a command's help, not this page. -->

# Commands

Each section is what that command prints for \`--help\`. A duration carries its unit, as in \`90s\`, \`30min\`
or \`2h\`. [The glossary](architecture.md#glossary) has the words, and [the README](../README.md#manual) a
guide for each task.
`;

async function helpOf(...command: string[]): Promise<string> {
  const { exitCode, output } = await runCommand([...command, '--help']);
  if (exitCode !== 0) throw new Error(`simon-rig ${command.join(' ')} --help failed: ${output}`);
  return output.trimEnd();
}

const section = (title: string, help: string): string =>
  `## ${title}\n\n\`\`\`text\n${help}\n\`\`\`\n`;

/** The text of the page, with a section for each command that the main help lists. */
export async function commandReference(): Promise<string> {
  const main = await helpOf();
  const names = [...main.matchAll(/^ {2}simon-rig (\w+)/gm)].flatMap(([, name]) => name ?? []);
  const sections = await Promise.all(names.map(async (name) => section(name, await helpOf(name))));
  return [OPENING, section('simon-rig', main), ...sections].join('\n');
}
