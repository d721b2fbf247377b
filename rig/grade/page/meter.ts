import { type Content, type Html, html } from '../../report/html.ts';

/** A bar for a figure that stands beside it. */
export const meter = (count: number, outOf: number): Html =>
  html`<svg class="meter" viewBox="0 0 ${outOf} 1" preserveAspectRatio="none" aria-hidden="true">
    <rect width="${count}" height="1" />
  </svg>`;

/** The page's script has it set one of the table's filters. */
export const onlyThese = (filter: string, value: string, label: Content): Html =>
  html`<a href="#students" data-filter="${filter}" data-value="${value}">${label}</a>`;
