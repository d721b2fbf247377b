// Runs every benchmark, or those that are named, each beside its baseline.
import { parseArgs } from 'node:util';
import { ensureSystemPackages } from '../system-packages.ts';

const { values, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    released: { type: 'string' },
    size: { type: 'string', default: '120' },
    times: { type: 'string', default: '10' },
  },
});
const CLASS = { released: values.released, size: Number(values.size), times: Number(values.times) };

const BENCHMARKS = {
  simulation: {
    target: '300 x avr8js or more',
    run: async () => (await import('./simulation.ts')).benchSimulation(),
  },
  uno: {
    target: 'no slower than plain avr8js on the same binary, with the same edges',
    run: async () => (await import('./uno.ts')).benchUno(),
  },
  'uno-class': {
    target: '120 on the crossing lab in under 10 minutes, on two cores',
    run: async () => (await import('./uno.ts')).benchUnoClass(CLASS.size),
  },
  edit: {
    target: 'about 5 s, under 700 MB; under 2 s with --watch',
    run: async () => (await import('./edit.ts')).benchEdit(),
  },
  'edge-error': {
    target: '100 x smaller than stock StandardFirmata, or better',
    run: async () => (await import('./edge-error.ts')).benchEdgeError(),
  },
  'quick-plan': {
    target: "1.1 x the game's own time or less",
    run: async () => (await import('./quick-plan.ts')).benchQuickPlan(),
  },
  report: {
    target: 'under 1 MB; ten times as long opens within 2 s',
    run: async () => (await import('./report.ts')).benchReport(),
  },
  site: {
    target: "a repeated check in 2 x --watch's time or less; at most 40 MB to download; under 1 GB",
    run: async () => (await import('./site.ts')).benchSite(),
  },
  learn: {
    target: 'under 30 s a sketch',
    run: async () => (await import('./learn.ts')).benchLearn(),
  },
  grade: {
    target:
      '120 in 1.5 x compiling alone and 0.7 x the released rig, or 8 x with the search, under 2 GB; 1,200 in 11 x that, in the same memory',
    run: async () => (await import('./grade.ts')).benchGrade(CLASS),
  },
};

const unknown = names.find((name) => !(name in BENCHMARKS));
if (unknown) {
  console.error(
    `There is no benchmark ${unknown}. There are: ${Object.keys(BENCHMARKS).join(', ')}.`,
  );
  process.exit(2);
}
ensureSystemPackages();
for (const [name, { target, run }] of Object.entries(BENCHMARKS)) {
  if (names.length > 0 && !names.includes(name)) continue;
  console.log(`${name} (target: ${target})`);
  for (const [label, figure] of Object.entries(await run())) console.log(`  ${label}: ${figure}`);
}
