import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

/** Runs a command in `cwd` behind a pseudo-terminal, as a person at a keyboard would. */
export function openTerminal(command: string[], cwd: string) {
  const words = command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  const script = `#!/bin/sh\nstty cols 200 rows 50\n${words}\necho "exit code $?"\n`;
  writeFileSync(join(cwd, 'session'), script, { mode: 0o755 });
  const socat = spawn('socat', ['-', 'EXEC:./session,pty,setsid,ctty,stderr'], { cwd });
  let unread = '';
  socat.stdout.setEncoding('utf8').on('data', (text) => (unread += text));
  const ended = once(socat, 'close').then(() => true);

  /** Waits for new output that matches, and returns the match. */
  async function see(pattern: RegExp) {
    for (let isOver = false; ;) {
      const match = pattern.exec(stripVTControlCharacters(unread));
      if (match) {
        unread = match.input.slice(match.index + match[0].length);
        return match;
      }
      if (isOver) throw new Error(`The terminal never showed ${pattern}, only:\n${unread}`);
      isOver = await Promise.race([once(socat.stdout, 'data').then(() => false), ended]);
    }
  }

  return { see, type: (keys: string) => void socat.stdin.write(keys), close: () => socat.kill() };
}
