// Mistakes that keep a sketch from building.
import { eventsOf } from '../../trace/trace.ts';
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
    advice: ({ run }) =>
      `Select the ${run.profile.board.name} in the Arduino IDE, press Verify, and mend the first error first.`,
    at: ({ source }) =>
      eventsOf(source, 'build')
        .flatMap(({ diagnostics }) => diagnostics)
        .filter(({ severity }) => severity === 'error'),
  }),

  mistake('unsupported-library', {
    isDoubt: true,
    explains: [EVERY_CHECK],
    sign: ({ check }) => check.doubt === 'unsupported',
    title: 'The sketch uses something that the rig cannot run',
    advice: 'This is no mistake. Test it on a board with --port, or do without that library.',
  }),
];
