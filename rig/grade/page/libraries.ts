import { grouped } from '../../common/lists.ts';
import { counted, printable } from '../../common/text.ts';
import { type Content, html } from '../../report/html.ts';
import type { Standing } from '../record/standing.ts';
import { link } from './link.ts';

const studentsBy = (
  all: Standing[],
  keysOf: (each: Standing) => string[],
): [string, Standing[]][] => [
  ...grouped(all.flatMap((each) => keysOf(each).map((key) => [printable(key), each]))),
];

function usedBy({ libraries }: Standing): string[] {
  return (libraries?.used ?? []).map(({ name, version, handedIn }) =>
    [name, version, handedIn && '(handed in)'].filter(Boolean).join(' '),
  );
}

/** The libraries that are missing, with the way to add them, and those that were used. */
export function libraryList(standings: Standing[]): Content {
  const missing = studentsBy(standings, ({ libraries }) => libraries?.missing ?? []);
  const used = studentsBy(standings, usedBy);
  if (missing.length + used.length === 0) return undefined;
  const rows = [
    ...missing.map(
      ([header, students]) =>
        html`<dt>${header} is missing</dt>
          <dd>${students.map((standing) => html`${link(standing)} `)}</dd>`,
    ),
    ...used.map(
      ([library, { length }]) =>
        html`<dt>${library}</dt>
          <dd>Used by ${counted(length, 'student')}</dd>`,
    ),
  ];
  const advice = html`<p>
      Put each missing library, as a folder or a zip, into FOLDER. This then marks only those who
      need one:
    </p>
    <pre>simon-rig grade DOWNLOAD --out THIS_FOLDER --libraries FOLDER</pre>`;
  return html`<dl class="facts">${rows}</dl>
    ${missing.length > 0 && advice}`;
}
