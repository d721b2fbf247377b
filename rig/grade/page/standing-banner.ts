// What a class adds to the top of a run's report: whose it is, the mark that counts, and a way back.
import { html, intoSlot } from '../../report/html.ts';
import { CLASS_FILES } from '../record/schema.ts';
import {
  finalMark,
  handRemark,
  lateRemark,
  markText,
  nameAndId,
  rigMark,
  type Standing,
} from '../record/standing.ts';

const WAY_BACK = html`<a href="../${CLASS_FILES.page}">← The class</a>`;

export function withStanding(report: string, { student, team, ...marks }: Standing): string {
  const [{ override }, work, final] = [marks, rigMark(marks), finalMark(marks)];
  const rigs = work ? `The rig gave ${markText(work)}. ` : '';
  const remark = override ? `${rigs}Set by a grader: ${override.reason}` : lateRemark(marks);
  const banner = html`<section id="standing" aria-label="Student and mark">
    ${WAY_BACK}
    <p><b>${nameAndId(student)}</b> <b>${final ? markText(final) : 'No mark yet'}</b></p>
    ${[team && `The work of ${team}.`, handRemark(marks), remark, ...marks.notes].map((text) => text && html`<p class="muted">${text}</p>`)}
  </section>`;
  return intoSlot(report, banner);
}

/** For the copy that goes to the student, who has no class page. */
export const withoutWayBack = (report: string): string => report.replace(WAY_BACK.markup, '');
