// The thread that runs sketches for the virtual bench, one after another.
import { receiveMessageOnPort, workerData, parentPort } from 'node:worker_threads';
import { type Reply, type Request, VirtualBoard, type VirtualSetUp } from './virtual-board.ts';

const doorbell = workerData as Int32Array;

function receive(): unknown {
  for (;;) {
    const rings = Atomics.load(doorbell, 0);
    const received = parentPort && receiveMessageOnPort(parentPort);
    if (received) return received.message;
    Atomics.wait(doorbell, 0, rings);
  }
}

function exchange(reply: Reply): Request {
  parentPort?.postMessage(reply);
  return receive() as Request;
}

// Between sketches the thread goes back to its event loop, where V8 frees their code.
parentPort?.on('message', (setUp: VirtualSetUp) => {
  parentPort?.postMessage(new VirtualBoard(setUp, exchange).serve());
});
