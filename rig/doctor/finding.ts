import type { Verdict } from '../judge/result.ts';

export type DoctorStep =
  'ports' | 'probe' | 'power' | 'reset' | 'console' | 'buttons' | 'outputs' | 'order' | 'timing';

/** One thing that the doctor found, with what to do about it. */
export interface Finding {
  step: DoctorStep;
  /** `unsure`: the wires alone cannot tell the sketch's fault from the wiring's. */
  status: 'ok' | 'warning' | 'fault' | 'unsure' | 'skipped';
  message: string;
}

type Finder = (step: DoctorStep, message: string) => Finding;

const finder =
  (status: Finding['status']): Finder =>
  (step, message) => ({ step, status, message });

export const ok = finder('ok');
export const warning = finder('warning');
export const fault = finder('fault');
export const unsure = finder('unsure');
export const skipped = finder('skipped');

/** A fault of the bench is the rig's error, never a student's failure. */
export function verdictOf(findings: Finding[]): Exclude<Verdict, 'fail'> {
  if (findings.some(({ status }) => status === 'fault')) return 'error';
  return findings.some(({ status }) => status === 'unsure') ? 'inconclusive' : 'pass';
}
