import { readdirSync, readFileSync } from 'node:fs';
import GithubSlugger from 'github-slugger';
import { marked, type MarkedToken } from 'marked';
import { packagePath } from '../../rig/common/package.ts';

const pagesIn = (folder: string): string[] =>
  readdirSync(packagePath(folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name}`);

/** The manual, by paths from the root of the checkout. */
export const PAGES = ['README.md', ...pagesIn('docs'), ...pagesIn('examples')];

export const read = (page: string): string => readFileSync(packagePath(page), 'utf8');

/** Every part of a page, nested ones too, in the order of reading. */
function tokensOf(page: string): MarkedToken[] {
  const tokens: MarkedToken[] = [];
  void marked.walkTokens(marked.lexer(read(page)), (token) => {
    if (token.type !== 'space') tokens.push(token as MarkedToken);
  });
  return tokens;
}

export function linksOn(page: string): string[] {
  return tokensOf(page).flatMap((token) =>
    token.type === 'link' || token.type === 'image' ? token.href : [],
  );
}

/** What may follow `#` in a link to this page, as GitHub names its headings. */
export function anchorsOn(page: string): string[] {
  const slugger = new GithubSlugger();
  return tokensOf(page).flatMap((token) =>
    token.type === 'heading' ? slugger.slug(token.text) : [],
  );
}

export interface Block {
  language: string;
  /** The words after the language on the opening fence, such as `exit=1`. A reader sees none. */
  settings: URLSearchParams;
  text: string;
  /** The `text` block that follows with nothing between. */
  output?: string;
}

export function blocksOn(page: string): Block[] {
  return tokensOf(page).flatMap((token, at, tokens) => {
    if (token.type !== 'code') return [];
    const [language = '', ...words] = (token.lang ?? '').split(' ');
    const next = tokens[at + 1];
    return {
      language,
      settings: new URLSearchParams(words.join('&')),
      text: token.text,
      output: next?.type === 'code' && next.lang === 'text' ? next.text : undefined,
    };
  });
}
