import { counted } from '../common/text.ts';
import { type Finding, verdictOf } from './finding.ts';

const STATUS_WIDTH = 'warning'.length;
const STEP_WIDTH = 'buttons'.length;

export function formatFinding({ status, step, message }: Finding): string {
  const word = status === 'ok' || status === 'skipped' ? status : status.toUpperCase();
  return `${word.padEnd(STATUS_WIDTH)}  ${step.padEnd(STEP_WIDTH)}  ${message}`;
}

/** The last word, with what to do next. */
export function conclusion(findings: Finding[]): string {
  const count = (status: Finding['status']): number =>
    findings.filter((finding) => finding.status === status).length;
  const settle =
    'The wires alone cannot tell a fault of the sketch from one of the wiring. To settle it, ' +
    'upload the wiring test ("simon-rig wiring --out DIR" writes it) and run doctor again.';
  switch (verdictOf(findings)) {
    case 'error':
      return `The bench has ${counted(count('fault'), 'fault')}.${count('unsure') ? ` ${settle}` : ''}`;
    case 'inconclusive':
      return settle;
    case 'pass':
      return count('warning') > 0
        ? `The bench works, with ${counted(count('warning'), 'warning')}.`
        : 'The bench is clean.';
  }
}

export function selfTestConclusion(findings: Finding[]): string {
  return {
    pass: 'The probe keeps the bounds that it states. Take the jumpers off before you wire a board.',
    inconclusive: 'The probe could not be measured.',
    error: 'The probe failed its self-test.',
  }[verdictOf(findings)];
}
