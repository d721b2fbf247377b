// What a kind of lab needs to play a solution, and to write a profile from it.
export { openVirtualBench } from '../bench/virtual-bench.ts';
export { judge } from '../judge/judge.ts';
export { commentedProfile, type StarterFiles } from '../profile/starter.ts';
export { type BenchOpener, playOn } from '../run/play.ts';
export type { Build } from '../simulator/build.ts';
export type { Program } from '../simulator/program.ts';
