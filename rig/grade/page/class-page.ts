import { counted } from '../../common/text.ts';
import { CLASS_STYLE } from '../../report/assets.ts';
import { badge, type Content, type Html, html, page } from '../../report/html.ts';
import type { Filled } from '../gradebook/fill.ts';
import { classTally, looseEnds } from '../overview.ts';
import type { ClassFile } from '../record/schema.ts';
import { markText, remarksOn, type Standing } from '../record/standing.ts';
import { spread } from './spread.ts';

function link({ student, outcome }: Standing): Html {
  const name = student.name || student.id;
  if (!outcome) return html`${name}`;
  const file = outcome.ran ? 'report.html' : 'feedback.txt';
  return html`<a href="${encodeURIComponent(student.folder)}/${file}">${name}</a>`;
}

const section = (id: string, title: string, content: Content): Html =>
  html`<section id="${id}">
    <h2>${title}</h2>
    <div class="card">${content}</div>
  </section>`;

function needingPerson(standings: Standing[]): Content {
  const listed = standings.filter(({ attention }) => attention);
  if (listed.length === 0) return undefined;
  const rows = listed.map(
    (standing) =>
      html`<dt>${link(standing)}</dt>
        <dd>${standing.attention}</dd>`,
  );
  const title = `${counted(listed.length, 'student needs', 'students need')} a person`;
  return section('attention', title, html`<dl class="facts">${rows}</dl>`);
}

/** One cause, whose title may hold a student's own figures. */
function causeGroup(students: Standing[], rank: number): Html {
  const titleOf = ({ outcome }: Standing): string => outcome?.cause?.title ?? '';
  const [title, otherTitle] = new Set(students.map(titleOf));
  const names = students.map(
    (standing) =>
      html`<li>
        ${link(standing)} ${otherTitle && html`<span class="muted">${titleOf(standing)}</span>`}
      </li>`,
  );
  return html`<details ${rank === 0 && 'open'}>
    <summary><b>${students.length}</b> ${title}${otherTitle && ', and the like'}</summary>
    <ul class="names">
      ${names}
    </ul>
  </details>`;
}

function byCause(standings: Standing[]): Content {
  const ids = new Set(standings.flatMap(({ outcome }) => outcome?.cause?.id ?? []));
  if (ids.size === 0) return html`<p class="muted">No faults were found.</p>`;
  return [...ids]
    .map((id) => standings.filter(({ outcome }) => outcome?.cause?.id === id))
    .sort((one, other) => other.length - one.length)
    .map(causeGroup);
}

function studentRow(standing: Standing): Html {
  const { student, outcome, final, override, notes } = standing;
  const skipped = remarksOn(standing).slice(notes.length);
  const remarks = [student.late && 'Late.', override && `Override: ${override.reason}`, ...notes];
  return html`<tr>
    <th scope="row">${link(standing)}</th>
    <td>${student.id !== student.name && student.id}</td>
    <td>${outcome ? badge(outcome.verdict) : html`<span class="muted">not tested</span>`}</td>
    <td class="number">${final && markText(final)}</td>
    <td>
      ${outcome?.cause?.title}
      ${remarks.map((remark) => remark && html`<div class="muted">${remark}</div>`)}
      ${skipped.map(
        (remark) =>
          html`<details class="muted">
            <summary>${counted(outcome?.score.leftOut.length ?? 0, 'check')} skipped</summary>
            ${remark}
          </details>`,
      )}
    </td>
  </tr>`;
}

function howToRepeat({ profile, bench, plan, seed }: ClassFile): Html {
  const source = /^[\w./-]+$/.test(profile.source) ? profile.source : 'PROFILE';
  const subject = bench === 'serial' ? '--port PORT' : '--sketch STUDENT/source/SKETCH';
  return html`<p>Every student faced the same plan and seed. To repeat one run:</p>
    <pre>simon-rig ${subject} --profile ${source} --plan ${plan} --seed ${seed}</pre>`;
}

export function classPage(file: ClassFile, standings: Standing[], filled?: Filled): string {
  const { profile, bench, plan, seed, shard } = file;
  const marks = standings.flatMap(({ final }) => final ?? []);
  const students = html`<div class="scroll">
    <table>
      <thead>
        <tr>
          <th>Student</th>
          <th>Id</th>
          <th>Verdict</th>
          <th class="number">Mark</th>
          <th>Likeliest cause, and remarks</th>
        </tr>
      </thead>
      <tbody>
        ${standings.map(studentRow)}
      </tbody>
    </table>
  </div>`;
  const lists = looseEnds(file, filled).map(({ title, items }, index) =>
    section(
      `list-${index}`,
      title,
      html`<ul class="names">
        ${items.map((item) => html`<li>${item}</li>`)}
      </ul>`,
    ),
  );
  const body = html`<main>
    <h1>${profile.title}</h1>
    <p>${classTally(standings)}.</p>
    <p class="muted">
      ${shard && `Shard ${shard.index}/${shard.count}. `}The ${plan} plan on the ${bench} bench,
      with seed ${seed}. ${filled && `Gradebook: ${filled.summary.join(' ')}`}
    </p>
    ${needingPerson(standings)}
    <div class="columns">
      ${section('spread', 'Spread of marks', spread(marks))}
      ${section('causes', 'Students by likeliest cause', byCause(standings))}
    </div>
    ${lists} ${section('students', 'All students', students)}
    ${section('repeat', 'Repeating a run', howToRepeat(file))}
  </main>`;
  return page({ title: `Class: ${profile.title}`, body, style: CLASS_STYLE });
}
