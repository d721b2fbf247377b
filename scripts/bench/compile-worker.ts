import { loadProfile } from '../../rig/cli/labs.ts';
import { buildSketch } from '../../rig/simulator/build.ts';
import { readSketch } from '../../rig/simulator/sketch-source.ts';

const { board } = loadProfile();

export default async function compile(sketch: string): Promise<void> {
  await buildSketch(await readSketch(sketch), board);
}
