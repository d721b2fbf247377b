import { counted } from '../common/text.ts';

/** What late work loses. A percentage is of the total. */
export interface Penalty {
  amount: number;
  unit: 'points' | '%';
}

const PENALTY = /^(\d+(?:[.,]\d\d?)?)\s*(%|points?)?$/;

/** `10`, `10 points` or `10 %`. */
export function parsePenalty(text: string): Penalty | undefined {
  const [, number, unit] = PENALTY.exec(text.trim()) ?? [];
  const amount = Number(number?.replace(',', '.'));
  if (Number.isNaN(amount) || (unit === '%' && amount > 100)) return undefined;
  return { amount, unit: unit === '%' ? unit : 'points' };
}

export const penaltyText = ({ amount, unit }: Penalty): string =>
  unit === '%' ? `${amount} % of the total` : counted(amount, 'point');
