// Runs in the class page: finds, filters and sorts the rows that the page already has.
import { byId } from '../../report/page/dom.ts';
import { compareNames, searchStudents } from '../search.ts';

const body = byId('rows') as HTMLTableSectionElement;
const headings = [...document.querySelectorAll<HTMLTableCellElement>('#students thead th')];
const students = [...body.rows].map((row) => ({
  row,
  name: row.dataset.name ?? '',
  id: row.dataset.id ?? '',
}));

const valueOf = (id: string): string =>
  (document.getElementById(id) as HTMLInputElement | null)?.value ?? '';

function filter(): void {
  const found = new Set(searchStudents(students, valueOf('search')));
  const [verdict, cause] = [valueOf('verdict-filter'), valueOf('cause-filter')];
  let shown = 0;
  for (const student of students) {
    const { row } = student;
    const fits =
      found.has(student) &&
      ['', row.dataset.verdict].includes(verdict) &&
      ['', row.dataset.cause].includes(cause);
    row.hidden = !fits;
    shown += Number(fits);
  }
  byId('shown').textContent = `${shown} of ${students.length} shown`;
}

function keyIn(cell?: HTMLTableCellElement): string | number {
  const { order } = cell?.dataset ?? {};
  // A verdict starts with its symbol.
  return order ? Number(order) : (cell?.textContent ?? '').trim().replace(/^[✓✗?!] /, '');
}

/** Rows that are equal stay in the order of their names, and empty cells go last either way. */
function sortBy(heading: HTMLTableCellElement): void {
  const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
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

for (const heading of headings) heading.addEventListener('click', () => sortBy(heading));
byId('controls').addEventListener('input', filter);
byId('controls').hidden = false;
// On the way back from a report, the browser fills the controls in again without an event.
addEventListener('pageshow', () => setTimeout(filter));
filter();
