// Has the probe read 10,000 console lines at each bit time, while everything else happens at once.
// Arguments: other bit-time errors to try, in per cent. Ends with exit 1 on any error.
import { stressConsole } from '../rig/probe/testing/console-stress.ts';

const LINES = 10_000;
const percents = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [-2, 2];

for (const percent of percents) {
  const outcome = await stressConsole({ lines: LINES, bitError: percent / 100, seed: 1 });
  console.table({ [`${LINES} lines, bit time ${percent} % off`]: outcome });
  const { wrongLines, missedEdges, losses, outsideBounds } = outcome;
  if (wrongLines + missedEdges + losses + outsideBounds !== 0) process.exitCode = 1;
}
