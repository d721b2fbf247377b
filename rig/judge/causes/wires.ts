import type { Suspect } from './suspect.ts';

export const deadWire: Suspect = ({ checks }) => {
  const check = checks.find(({ doubt }) => doubt === 'dead-wire');
  if (!check) return undefined;
  const explains = checks.filter(({ bench }) => !bench).map(({ id }) => id);
  const both = { evidence: check.message, explains };
  return [
    {
      ...both,
      id: 'loose-wire',
      title: 'A wire may be loose',
      advice: 'Run doctor, which checks each wire.',
    },
    {
      ...both,
      id: 'wrong-pins',
      isAlternative: true,
      title: 'The sketch may not use that pin',
      advice: 'Check its pin numbers and modes. Give --sketch, and the source settles it.',
    },
  ];
};
