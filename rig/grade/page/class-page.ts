import { basename } from 'node:path';
import { counted } from '../../common/text.ts';
import { CLASS_SCRIPT, CLASS_STYLE } from '../../report/assets.ts';
import { type Content, type Html, html, page } from '../../report/html.ts';
import { classTally, looseEnds, type Published } from '../overview.ts';
import type { ClassFile } from '../record/schema.ts';
import type { Standing } from '../record/standing.ts';
import { compareNames } from '../search.ts';
import { byCause, causeGroups } from './causes.ts';
import { byCheck, failedChecks } from './failed-checks.ts';
import { libraryList } from './libraries.ts';
import { link, shownName } from './link.ts';
import { spread } from './spread.ts';
import { studentTable } from './student-table.ts';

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

function howToRepeat({ profile, bench, plan, seed, libraries }: ClassFile): Html {
  const shelf = libraries && ' --libraries FOLDER';
  const source = /^[\w.-]+$/.test(basename(profile.source)) ? basename(profile.source) : 'PROFILE';
  const subject = bench === 'serial' ? '--port PORT' : '--sketch STUDENT/source/SKETCH';
  return html`<p>Every student faced the same plan and seed. To repeat one run:</p>
    <pre>simon-rig ${subject} --profile ${source} --plan ${plan} --seed ${seed}${shelf}</pre>`;
}

export function classPage(file: ClassFile, published: Published): string {
  const { filled, warnings } = published;
  const standings = published.standings.toSorted((one, other) =>
    compareNames(shownName(one), shownName(other)),
  );
  const { profile, bench, plan, seed, shard } = file;
  const marks = standings.flatMap(({ final }) => final ?? []);
  const lists = looseEnds(file, published).map(({ title, items }, index) =>
    section(
      `list-${index}`,
      title,
      html`<ul class="names">
        ${items.map((item) => html`<li>${item}</li>`)}
      </ul>`,
    ),
  );
  const libraries = libraryList(standings);
  const groups = { causes: causeGroups(standings), checks: failedChecks(standings) };
  const body = html`<main>
    <h1>${profile.title}</h1>
    <p>${classTally(standings)}. <a href="#students">Find a student</a></p>
    <p class="muted">
      ${shard && `Shard ${shard.index}/${shard.count}. `}The ${plan} plan on the ${bench} bench,
      with seed ${seed}. ${filled && `Gradebook: ${filled.summary.join(' ')}`}
    </p>
    ${
      warnings.length > 0 &&
      section(
        'warnings',
        'Warnings',
        warnings.map((text) => html`<p>${text}</p>`),
      )
    }
    ${needingPerson(standings)} ${libraries && section('libraries', 'Libraries', libraries)}
    <div class="columns">
      ${section('spread', 'Spread of marks', spread(marks))}
      ${section('causes', 'Mistakes, and who made them', byCause(groups.causes, standings))}
    </div>
    ${section('checks', 'How many fail each check', byCheck(groups.checks, standings))}
    ${section('students', 'All students', studentTable(standings, groups))} ${lists}
    ${section('repeat', 'Repeating a run', howToRepeat(file))}
  </main>`;
  return page({ title: `Class: ${profile.title}`, body, style: CLASS_STYLE, script: CLASS_SCRIPT });
}
