import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXIT_CODES } from '../../rig/judge/result.ts';
import { Desk, type Outcome } from './desk.ts';
import { notPrinted } from './shown-output.ts';
import type { Step } from './steps.ts';

/** `checkoff` wants a terminal before it looks for the probe. */
const foundNoBench = ({ exitCode, output }: Outcome): boolean =>
  exitCode === EXIT_CODES.error || output.includes('needs a terminal');

async function take(desk: Desk, { commands, output, settings, text }: Step): Promise<void> {
  const file = settings.get('file');
  if (file) appendFileSync(join(desk.folder, file), `\n${text}\n`);

  let printed = '';
  for (const command of commands) {
    const outcome = await desk.run(command);
    const told = `${command.line}\nended with ${outcome.exitCode}, after printing:\n${outcome.output}`;
    printed += outcome.output;
    if (command.kind === 'boards') {
      assert.ok(foundNoBench(outcome), told);
    } else {
      const stated = command === commands.at(-1) ? settings.get('exit') : null;
      assert.ok(outcome.exitCode === Number(stated ?? EXIT_CODES.pass), told);
    }
  }
  if (output === undefined || commands.some(({ kind }) => kind === 'boards')) return;
  const missing = notPrinted(output, printed);
  assert.ok(missing === undefined, `${text}\ndid not print:\n${missing}\nIt printed:\n${printed}`);
}

/** Does what a page says, in its order, and throws at the first thing that goes otherwise. */
export async function follow(steps: Step[]): Promise<void> {
  const desk = new Desk();
  try {
    for (const step of steps) await take(desk, step);
  } finally {
    await desk.stopServer();
  }
}
