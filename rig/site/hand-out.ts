// What the page gives a student to start from: the assignment, a starter sketch and the list of checks.
import { readFileSync } from 'node:fs';
import { basename, extname, resolve } from 'node:path';
import { Marked } from 'marked';
import { InputError, messageOf } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import { asShown, withoutHidden } from '../judge/hidden.ts';
import type { Profile } from '../profile/profile.ts';
import { html, type Html, trusted } from '../report/html.ts';
import { run, type RunProfile } from '../run/run.ts';
import { readSketch } from '../simulator/sketch-source.ts';
import { decode } from '../upload/source-text.ts';
import type { Manifest } from './manifest.ts';
import type { Work } from './work.ts';

const PICTURES: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.svg': 'image/svg+xml',
};
const ELSEWHERE = /^(https?|mailto):/i;

const link = (href: string, content: Html | string): string =>
  html`<a href="${href}" target="_blank" rel="noreferrer">${content}</a>`.markup;

function picture(path: string, text: string, assignment: string): string {
  try {
    const type = PICTURES[extname(path).toLowerCase()];
    if (!type) throw new Error(`it is none of ${Object.keys(PICTURES).join(' ')}`);
    const content = readFileSync(resolve(assignment, '..', decodeURI(path)), 'base64');
    return html`<img src="data:${type};base64,${content}" alt="${text}" />`.markup;
  } catch (cause) {
    const message = `${basename(assignment)}: the picture ${path} cannot be shown: ${messageOf(cause)}`;
    throw new InputError(printable(message), { cause });
  }
}

/** The page asks no other host for anything, and has none of the files beside the assignment. */
export function assignmentOf({ assignment }: Pick<Profile, 'assignment'>): Html | undefined {
  if (assignment === undefined) return undefined;
  if (!/\.(md|markdown|txt)$/i.test(assignment))
    throw new InputError(printable(`assignment: ${assignment} must be a .md or a .txt file`));
  const text = decode(readFileSync(assignment));
  if (/\.txt$/i.test(assignment)) return html`<pre>${text}</pre>`;
  const marked = new Marked({
    renderer: {
      // A comment may be an instructor's note, and <n> is more often a blank to fill than a tag.
      html: ({ text: tag }) =>
        html`${tag.replace(/<!--.*?(-->|$)/gs, '')}`.markup.replace(/&#60;br ?\/?&#62;/g, '<br>'),
      heading({ tokens, depth }) {
        return `<h3 class="depth-${depth}">${this.parser.parseInline(tokens)}</h3>`;
      },
      link({ href, tokens }) {
        const content = this.parser.parseInline(tokens);
        return ELSEWHERE.test(href) ? link(href, trusted(content)) : content;
      },
      image: ({ href, text: alt }) =>
        ELSEWHERE.test(href) ? link(href, alt || href) : picture(href, alt, assignment),
      checkbox: () => '',
    },
  });
  // The page has the lab's title already.
  return trusted(marked.parse(text.replace(/^\s*# .*/, ''), { async: false }));
}

export async function starterOf({ starter, sketch }: Profile): Promise<Work | undefined> {
  if (starter === undefined) return undefined;
  const { main, files } = await readSketch(starter);
  const solution = sketch === undefined ? undefined : await readSketch(sketch);
  // A file that lies beside the solution may be taken for one of its tabs.
  if (solution && Object.values(files).includes(solution.files[solution.main] ?? '')) {
    throw new InputError(
      "starter: it holds the lab's solution, which the page would publish. Give it a folder of its own.",
    );
  }
  return { name: basename(main, extname(main)), files };
}

/** Which checks apply to a lab shows only in a run. An empty sketch's takes no time. */
export async function checksOf(profile: RunProfile): Promise<Manifest['checks']> {
  const source = { name: 'empty', sha256: '', main: 'empty.ino', files: { 'empty.ino': '' } };
  const options = { sketch: source.name, source, plan: 'full', seed: 1 } as const;
  const { result } = await run({ ...options, profile: asShown(profile) });
  const { checks } = withoutHidden(result, profile);
  return checks.flatMap(({ id, title, status }) => (status === 'skipped' ? [] : { id, title }));
}
