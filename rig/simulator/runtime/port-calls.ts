import { Halt } from './halt.ts';
import { charged, type HostCall } from './host-call.ts';
import type { Machine } from './machine.ts';
import type { Port } from './port.ts';

/** What the core may ask of the serial ports. */
export function portCalls(machine: Machine): Record<string, HostCall> {
  const { passes } = machine;
  const port = (index: number): Port => {
    if (index < 0) throw new Halt('unsupported', 'a UART on other pins');
    return index === 0 ? machine.usb : machine.uart;
  };
  let polledInPassUs = 0;

  return {
    openPort: charged(machine, (index, baud, is8N1) => {
      port(index).begin(baud >>> 0, is8N1 !== 0);
      machine.watchInput();
    }),
    closePort: charged(machine, (index) => port(index).end()),
    countInput: (index) => machine.inputOf(port(index)).length,
    peekInput: (index) => machine.inputOf(port(index))[0] ?? -1,
    takeInput: (index) => machine.inputOf(port(index)).shift() ?? -1,
    flushPort: charged(machine, (index) => passes.waitBy('print', () => port(index).flush())),
    isPortReady: charged(machine, (index) => {
      if (passes.startUs !== polledInPassUs) port(index).endWait();
      polledInPassUs = passes.startUs;
      return port(index).poll();
    }),
    writePort: charged(machine, (index, address, count) => {
      const bytes = machine.memory.subarray(address >>> 0, (address >>> 0) + (count >>> 0));
      passes.waitBy('print', () => port(index).write(bytes));
    }),
  };
}
