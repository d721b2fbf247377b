// Runs in the class page: finds, filters and sorts the rows that the page already has, and keeps its place.
import { byId } from '../../report/page/dom.ts';
import { compareNames, searchStudents } from '../search.ts';

const body = byId('rows') as HTMLTableSectionElement;
const headings = [...document.querySelectorAll<HTMLTableCellElement>('#students thead th')];
const students = [...body.rows].map((row) => ({
  row,
  name: row.dataset.name ?? '',
  id: row.dataset.id ?? '',
}));

const controls = [...byId('controls').querySelectorAll<HTMLSelectElement>('input, select')];
const controlOf = (id: string): HTMLSelectElement | undefined =>
  controls.find((each) => each.id === id);
const folds = [...document.querySelectorAll<HTMLDetailsElement>('details[data-key]')];

function isIn(row: HTMLElement, name: 'cause' | 'check'): boolean {
  const place = controlOf(`${name}-filter`)?.selectedIndex ?? 0;
  return place === 0 || ` ${row.dataset[name]} `.includes(` ${place} `);
}

function filter(): void {
  const found = new Set(searchStudents(students, controlOf('search')?.value ?? ''));
  const verdict = controlOf('verdict-filter')?.value ?? '';
  let shown = 0;
  for (const student of students) {
    const { row } = student;
    const fits =
      found.has(student) &&
      ['', row.dataset.verdict].includes(verdict) &&
      isIn(row, 'cause') &&
      isIn(row, 'check');
    row.hidden = !fits;
    shown += Number(fits);
  }
  byId('shown').textContent = `${shown} of ${students.length} shown`;
  byId('clear').hidden = controls.every(({ value }) => value === '');
}

/** By the controls' ids. Any other is cleared, and so is a choice that the class no longer has. */
function filterBy(values: Record<string, string>): void {
  for (const control of controls) {
    control.value = values[control.id] ?? '';
    if (control.selectedIndex < 0) control.value = '';
  }
  filter();
}

function keyIn(cell?: HTMLTableCellElement): string | number {
  const { order } = cell?.dataset ?? {};
  // A verdict starts with its symbol.
  return order ? Number(order) : (cell?.textContent ?? '').trim().replace(/^[✓✗?!] /, '');
}

/** Rows that are equal stay in the order of their names, and empty cells go last either way. */
function sortBy(heading: HTMLTableCellElement, order: string | null): void {
  const sign = order === 'descending' ? -1 : 1;
  for (const each of headings) each.removeAttribute('aria-sort');
  heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
  const keyed = students.map(({ row }) => ({ row, key: keyIn(row.cells[heading.cellIndex]) }));
  keyed.sort(({ key: one }, { key: other }) => {
    if (one === '' || other === '') return Number(one === '') - Number(other === '');
    const areNumbers = typeof one === 'number' && typeof other === 'number';
    return sign * (areNumbers ? one - other : compareNames(String(one), String(other)));
  });
  body.replaceChildren(...keyed.map(({ row }) => row));
}

const orderOf = (heading?: HTMLElement): string | null =>
  heading?.getAttribute('aria-sort') ?? null;

/** Where the grader was, for the way back from a report. */
interface Place {
  values: Record<string, string>;
  sorted?: { column: string; order: string | null };
  opened: (string | undefined)[];
  scrollY: number;
  /** The address of the row's link that was followed. */
  followed?: string;
}

const PLACE = `simon-rig ${location.pathname}`;
let followed: string | undefined;

async function keepPlace(): Promise<void> {
  const heading = headings.find(orderOf);
  const place: Place = {
    values: Object.fromEntries(controls.map(({ id, value }) => [id, value])),
    sorted: heading && { column: heading.className, order: orderOf(heading) },
    opened: folds.filter(({ open }) => open).map(({ dataset }) => dataset.key),
    ...{ scrollY, followed },
  };
  sessionStorage.setItem(PLACE, JSON.stringify(place));
}

async function takePlace(): Promise<void> {
  const place: Place | null = JSON.parse(sessionStorage.getItem(PLACE) ?? 'null');
  if (!place) return filter();
  const { values, sorted, opened } = place;
  const heading = headings.find(({ className }) => className === sorted?.column);
  if (heading && sorted && orderOf(heading) !== sorted.order) sortBy(heading, sorted.order);
  for (const each of folds) each.open = opened.includes(each.dataset.key);
  filterBy(values);
  const links = [...body.querySelectorAll('a')];
  links.find(({ href }) => href === place.followed)?.focus({ preventScroll: true });
  scrollTo(0, place.scrollY);
}

for (const heading of headings) {
  heading.addEventListener('click', () =>
    sortBy(heading, orderOf(heading) === 'ascending' ? 'descending' : 'ascending'),
  );
}
addEventListener('click', ({ target }) => {
  const link = (target as Element).closest('a');
  const { filter: name, value = '' } = link?.dataset ?? {};
  followed = link?.href;
  if (name || link?.hash.startsWith('#row-')) filterBy({ [`${name}-filter`]: value });
});
byId('clear').addEventListener('click', () => (filterBy({}), byId('search').focus()));
byId('controls').addEventListener('input', filter);
byId('controls').hidden = false;
// A browser that refuses its storage has the page start afresh each time.
addEventListener('pagehide', () => void Promise.allSettled([keepPlace()]));
await takePlace().catch(filter);
