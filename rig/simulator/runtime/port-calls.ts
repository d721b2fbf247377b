import { Halt } from './halt.ts';
import { charged, type HostCall } from './host-call.ts';
import type { Machine } from './machine.ts';
import { Port } from './port.ts';
import { Uarts, USB } from './uarts.ts';

/** What the core may ask of the serial ports. */
export function portCalls(machine: Machine): Record<string, HostCall> {
  const { board, core, interrupts, passes, uart, usb } = machine;
  const uarts = new Uarts(board, core.routesUarts, uart.isForced);
  const unwired = new Port(machine, 'Serial1', () => true);
  const port = (index: number): Port => {
    if (index < 0) throw new Halt('unsupported', 'a UART on other pins');
    interrupts.doubt();
    if (index === USB) return usb;
    return uarts.sends(index) || uarts.hears(index) ? uart : unwired;
  };
  const sends = (index: number): boolean => index === USB || uarts.sends(index);
  const hears = (index: number): boolean => index === USB || uarts.hears(index);
  const inputOf = (index: number): number[] =>
    machine.inputOf(hears(index) ? port(index) : unwired);
  let polledInPassUs = 0;

  return {
    routePort: (index, rxPin, txPin) => uarts.route(index, rxPin, txPin),
    openPort: charged(machine, (index, baud, is8N1) => {
      port(index).begin(baud >>> 0, is8N1 !== 0, sends(index));
      if (sends(index) && !hears(index))
        machine.note(`a port whose RX is not ${board.uart.rx}`, 'hears nothing from there');
      machine.watchInput();
    }),
    closePort: charged(machine, (index) => port(index).end()),
    countInput: (index) => inputOf(index).length,
    peekInput: (index) => inputOf(index)[0] ?? -1,
    takeInput: (index) => inputOf(index).shift() ?? -1,
    flushPort: charged(machine, (index) => passes.waitBy('print', () => port(index).flush())),
    isPortReady: charged(machine, (index) => {
      if (passes.startUs !== polledInPassUs) port(index).endWait();
      polledInPassUs = passes.startUs;
      return port(index).poll();
    }),
    writePort: charged(machine, (index, address, count) => {
      const bytes = machine.memory.subarray(address >>> 0, (address >>> 0) + (count >>> 0));
      passes.waitBy('print', () => port(index).write(bytes, sends(index)));
    }),
  };
}
