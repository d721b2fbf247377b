import { EVERY_CHECK, mistake } from '../mistake.ts';

export const looseWire = mistake('loose-wire', {
  isDoubt: true,
  explains: [EVERY_CHECK],
  sign: ({ check }) => check.doubt === 'dead-wire',
  only: ({ bench }) => !bench,
  title: 'A wire may be loose',
  advice: 'Run doctor, which checks each wire.',
  alternative: {
    id: 'wrong-pins',
    title: 'The sketch may not use that pin',
    advice: 'Check its pin numbers and modes. Give --sketch, and the source settles it.',
  },
});
