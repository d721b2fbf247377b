import { host } from '../common/host.ts';
import { printable } from '../common/text.ts';
import type { Status, Verdict } from '../judge/result.ts';
import { BASE_STYLE } from './assets.ts';
import { SYMBOLS } from './figures.ts';

/** Markup that is safe as it stands. Only this file makes one. */
class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type { Html };
export type Content = Html | string | number | false | undefined | readonly Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (content === undefined || content === false) return '';
  if (typeof content === 'object') return content.map(markupOf).join('');
  return String(content)
    .replace(/[^\n]+/g, printable)
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template whose values stay text, between tags and inside quoted attributes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  const unindented = parts.map((part) => part.replace(/\n\s*/g, '\n'));
  return new Html(unindented.map((part, index) => part + markupOf(values[index])).join(''));
}

/** For markup that a library has made of an instructor's own file. */
export const trusted = (markup: string): Html => new Html(markup);

export function badge(status: Status | Verdict): Html {
  const symbol = html`<span aria-hidden="true">${SYMBOLS[status]}</span>`;
  return html`<span class="badge ${status}">${symbol} ${status}</span>`;
}

export interface PageParts {
  title: string;
  body: Html;
  /** The rig's own CSS and JavaScript. Neither is escaped. */
  style?: string;
  script?: string;
}

const allow = (source: string): string => `'sha256-${host.digest(source).toString('base64')}'`;

/** A whole document, which can load nothing and can run no script but its own. */
export function page({ title, body, style = '', script }: PageParts): string {
  const styles = BASE_STYLE + style;
  const policy = [
    "default-src 'none'",
    `style-src ${allow(styles)}`,
    `script-src ${script ? allow(script) : "'none'"}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${markupOf(title)}</title>`,
    `<style>${styles}</style>`,
    body.markup,
    script ? `<script type="module">${script}</script>` : '',
    '</html>\n',
  ].join('\n');
}

/** A place in a finished page that can be filled again. No text can forge it, as `<` is escaped. */
export const slot = (content?: Content): Html => html`<!--slot-->${content}<!--/slot-->`;

export const intoSlot = (document: string, content: Content): string =>
  document.replace(/<!--slot-->.*?<!--\/slot-->/s, () => slot(content).markup);
