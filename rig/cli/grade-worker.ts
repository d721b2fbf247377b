// A thread of the class commands' pool.
export { perform as default } from '../grade/worker.ts';
