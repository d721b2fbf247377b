import type { Result } from '../judge/result.ts';
import { VERDICT_WORDS } from './figures.ts';
import { badge, html, page } from './html.ts';

export function reportPage(result: Result): string {
  const title = VERDICT_WORDS[result.verdict];
  const checks = result.checks.map(
    ({ status, message }) => html`<p>${badge(status)} ${message}</p>`,
  );
  return page({
    title,
    body: html`<main>
      <h1>${title}</h1>
      <p>${result.summary}</p>
      ${checks}
    </main>`,
  });
}
