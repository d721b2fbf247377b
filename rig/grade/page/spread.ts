import { counted } from '../../common/text.ts';
import { type Html, html } from '../../report/html.ts';
import type { StudentMark } from '../record/standing.ts';

/** Ten bands of 10 %, and one for full marks. */
const BANDS = 11;
const BAND_WIDTH = 44;
const TALLEST = 130;
const LABEL_HEIGHT = 20;

function band(count: number, index: number, most: number): Html {
  const isFull = index === BANDS - 1;
  const label = isFull ? '100' : `${index * 10}–${index * 10 + 9}`;
  const height = count === 0 ? 1 : Math.max(3, (TALLEST * count) / most);
  const [middle, top] = [(index + 0.5) * BAND_WIDTH, LABEL_HEIGHT + TALLEST - height];
  return html`<g class="${isFull && 'pass'}">
    <title>${label} %: ${counted(count, 'student')}</title>
    <rect x="${middle - 18}" y="${top}" width="36" height="${height}" rx="2" />
    <text class="count" x="${middle}" y="${top - 5}">${count > 0 && count}</text>
    <text x="${middle}" y="${LABEL_HEIGHT + TALLEST + 15}">${label}</text>
  </g>`;
}

/** A histogram of the marks, with their median and mean. */
export function spread(marks: StudentMark[]): Html {
  const percents = marks.map(({ mark, outOf }) => (100 * mark) / outOf).sort((a, b) => a - b);
  const { length } = percents;
  if (length === 0) return html`<p class="muted">Nobody has a mark yet.</p>`;
  const counts = Array.from(
    { length: BANDS },
    (_, index) => percents.filter((percent) => Math.floor(percent / 10 + 1e-9) === index).length,
  );
  const median = ((percents[(length - 1) >> 1] ?? 0) + (percents[length >> 1] ?? 0)) / 2;
  const mean = percents.reduce((sum, percent) => sum + percent) / length;
  return html`<svg
      class="spread"
      viewBox="0 0 ${BANDS * BAND_WIDTH} ${TALLEST + 2 * LABEL_HEIGHT}"
      role="img"
      aria-label="Students in each tenth of the total, and with full marks: ${counts.join(', ')}"
    >
      ${counts.map((count, index) => band(count, index, Math.max(...counts)))}
    </svg>
    <p class="muted">
      ${counted(length, 'mark')}, in percent of the total. Median ${median.toFixed(1)} %, mean
      ${mean.toFixed(1)} %.
    </p>`;
}
