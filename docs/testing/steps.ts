import { type Block, blocksOn } from './pages.ts';

/** How a line of a `sh` block is tried. */
export type Kind =
  /** Run to its end. */
  | 'plain'
  /** Goes on until it is stopped, so it is run until it says that it is ready. */
  | 'server'
  /** Goes through the emulator that the page has started, in real time. */
  | 'emulated'
  /** Needs real boards. It is aimed at a port that is not there, and must get as far as blaming the bench. */
  | 'boards'
  /** Tests the checkout, and so is run there. */
  | 'checkout';

export interface Command {
  kind: Kind;
  line: string;
}

export interface Step extends Block {
  commands: Command[];
  /** Is left to `npm run check:manual`. */
  isSlow: boolean;
}

/** Any other program installs or fetches something, or is not the rig's to test. */
const RUNNABLE = /^(simon-rig|cat|cp|grep|head|ls|mkdir|sed|tail)\b/;

function kindOf(line: string): Kind | undefined {
  if (line.startsWith('npm test -- ')) return 'checkout';
  if (!RUNNABLE.test(line)) return undefined;
  if (line.includes('--port /tmp/')) return 'emulated';
  if (/--port|--bench|^simon-rig (doctor|flash)/.test(line)) return 'boards';
  return /^simon-rig (emulate|monitor)|--serve|--watch/.test(line) ? 'server' : 'plain';
}

function commandsIn({ language, text }: Block): Command[] {
  if (language !== 'sh') return [];
  return text.split(/(?<!\\)\n/).flatMap((shown) => {
    const line = shown.replace(/^npm run rig( --(?= |$))?/, 'simon-rig').replace(/\s+(#.*|&)$/, '');
    const kind = kindOf(line);
    return kind ? { kind, line } : [];
  });
}

/** A game in real time takes a minute, and a busy machine leaves it undecided. `doctor` plays none. */
const takesLong = ({ kind, line }: Command): boolean =>
  kind === 'checkout' || (kind === 'emulated' && !line.startsWith('simon-rig doctor'));

/** The blocks of a page that run commands or write a file. */
export function stepsOn(page: string): Step[] {
  return blocksOn(page).flatMap((block) => {
    const [commands, { settings }] = [commandsIn(block), block];
    if (commands.length === 0 && !settings.has('file')) return [];
    return { ...block, commands, isSlow: settings.has('slow') || commands.some(takesLong) };
  });
}
