import { type Html, html } from '../../report/html.ts';
import type { Standing } from '../record/standing.ts';

export const shownName = ({ student }: Standing): string => student.name || student.id;

/** A student's name, which leads to the report. With no run there is none, and it leads to their row. */
export function link(standing: Standing): Html {
  const folder = encodeURIComponent(standing.student.folder);
  if (!standing.outcome) return html`${shownName(standing)}`;
  const href = standing.outcome.ran ? `${folder}/report.html` : `#row-${folder}`;
  return html`<a href="${href}">${shownName(standing)}</a>`;
}
