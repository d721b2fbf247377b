// The worker that runs sketches, one after another.
import { type Request, VirtualBoard, type VirtualSetUp } from '../../bench/virtual-board.ts';
import { Mailbox } from '../platform/mailbox.ts';
import { parentPort } from '../platform/worker-threads.ts';

parentPort.on(
  'message',
  ({ setUp, memory }: { setUp: VirtualSetUp; memory: SharedArrayBuffer }) => {
    const mailbox = new Mailbox(memory);
    const board = new VirtualBoard(setUp, (reply) => {
      parentPort.postMessage(reply);
      return mailbox.take() as Request;
    });
    parentPort.postMessage(board.serve());
  },
);
