import { stringify } from 'csv-stringify/sync';
import { printable } from '../../common/text.ts';
import { lateCost, partsByHand, remarksOn, type Standing, workMark } from './standing.ts';

/** A spreadsheet passes over leading spaces before it looks for a formula. */
const asText = (text: string): string => printable(text).trimStart();

export function gradesCsv(standings: Standing[]): string {
  const groups = new Set(
    standings.flatMap(({ outcome }) => outcome?.score.groups.map(({ group }) => group) ?? []),
  );
  const header = ['id', 'name', 'verdict', 'mark', 'out_of', 'late', 'cause'];
  header.push('attention', 'override', 'notes', 'folder', ...groups);
  const hasPenalties = standings.some(({ penalty }) => penalty);
  const hasTeams = standings.some(({ team }) => team !== undefined);
  if (hasPenalties) header.push('work_mark', 'late_penalty');
  if (hasTeams) header.push('team');
  const parts = [...new Set(standings.flatMap(partsByHand).map(({ part }) => part))];
  header.push(...parts.map((part) => asText(`by_hand_${part}`)));
  const rows = standings.map((standing) => {
    const { student, outcome, final, attention, override } = standing;
    const scored = outcome?.score.mark === undefined ? [] : outcome.score.groups;
    return [
      student.id,
      student.name,
      outcome?.verdict,
      final?.mark,
      final?.outOf,
      student.late ? 'late' : '',
      outcome?.cause?.title,
      outcome || override ? attention : 'Not tested yet.',
      override?.reason,
      remarksOn(standing).join(' '),
      student.folder,
      ...[...groups].map(
        (name) => scored.find(({ group, outOf }) => group === name && outOf)?.earned,
      ),
      ...(hasPenalties ? [workMark(standing)?.mark, lateCost(standing) || ''] : []),
      ...(hasTeams ? [standing.team] : []),
      ...parts.map((name) => partsByHand(standing).find(({ part }) => part === name)?.mark),
    ].map((cell) => (typeof cell === 'string' ? asText(cell) : cell));
  });
  // Excel reads accents rightly only after a byte-order mark. Where its separator is a semicolon,
  // an unquoted one would start a new cell, which could be a formula.
  return stringify([header, ...rows], { bom: true, escape_formulas: true, quoted_match: ';' });
}
