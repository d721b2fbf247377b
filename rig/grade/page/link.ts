import { type Html, html } from '../../report/html.ts';
import type { Standing } from '../record/standing.ts';

export const shownName = ({ student }: Standing): string => student.name || student.id;

/** A student's name, which leads to the report, or else to the feedback. */
export function link(standing: Standing): Html {
  const { student, outcome } = standing;
  if (!outcome) return html`${shownName(standing)}`;
  const file = outcome.ran ? 'report.html' : 'feedback.txt';
  return html`<a href="${encodeURIComponent(student.folder)}/${file}">${shownName(standing)}</a>`;
}
