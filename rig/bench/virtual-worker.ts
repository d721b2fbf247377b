// The thread that runs sketches for the virtual bench, one after another.
import { messageOf, RigError } from '../common/errors.ts';
import { exchange, serve } from '../common/thread.ts';
import { VirtualBoard, type VirtualSetUp } from './virtual-board.ts';

// Between sketches the thread goes back to its event loop, where V8 frees their code.
serve((setUp: VirtualSetUp) => {
  try {
    return new VirtualBoard(setUp, exchange).serve();
  } catch (cause) {
    throw new RigError(`The simulator failed: ${messageOf(cause)}.`, { cause });
  }
});
