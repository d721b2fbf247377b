// Mistakes that keep a sketch from building.
import { eventsOf } from '../../trace/trace.ts';
import { firstLack } from '../lacks.ts';
import { EVERY_CHECK, mistake } from '../mistake.ts';

export const BUILD = [
  mistake('missing-file', {
    explains: ['build'],
    sign: ({ source }) => eventsOf(source, 'build').some(({ missingOwn }) => missingOwn),
    isObstacle: true,
    title: 'A file of the sketch was not handed in',
    advice: "Hand in the sketch's whole folder, or a zip of it.",
  }),

  mistake('compile-error', {
    explains: ['build'],
    isObstacle: true,
    title: 'The sketch does not build',
    advice: 'Mend the first error first: the others often follow from it.',
    at: ({ source }) =>
      eventsOf(source, 'build')
        .flatMap(({ diagnostics }) => diagnostics)
        .filter(({ severity }) => severity === 'error'),
  }),

  mistake('missing-device', {
    isDoubt: true,
    explains: [EVERY_CHECK],
    sign: ({ check, source, run }) =>
      check.doubt === 'unsupported' && firstLack(source, run.profile),
    title: 'The sketch asks for a device that the bench lacks',
    evidence: ({ sign }) => sign.text,
    advice:
      'If the lab has that device, its profile must name it. If not, check the address and the bus, or do without it.',
  }),

  mistake('unsupported-library', {
    isDoubt: true,
    explains: [EVERY_CHECK],
    sign: ({ check }) => check.doubt === 'unsupported',
    title: 'The sketch uses something that the rig cannot run',
    advice:
      'That is not held against it. Do without it, or have a person test the sketch on a board.',
  }),
];
