import { listed } from '../common/text.ts';
import type { FieldFault } from '../common/yaml-file.ts';
import type { Profile } from './profile.ts';
import { pinNameOf, terminalsOf } from './signal.ts';

/** The mistakes in a profile's pins. `paths` says where a signal is written, if not in `signals`. */
export function* signalMistakes(
  { board, signals, console }: Profile,
  paths = new Map<string, PropertyKey[]>(),
): Generator<FieldFault> {
  const uses = new Map<string, string>();
  const { port, tx, rx } = board.uart;
  if (console?.port === port) uses.set(tx, `${port}'s TX`).set(rx, `${port}'s RX`);
  else if (console?.port === 'Serial1')
    yield { path: ['console', 'port'], message: `must be Serial: the ${board.name} has no other` };
  const numbers = { ...board.aliases, ...board.pins };
  const analogPins = Object.keys(numbers).filter((name) => /^A\d+$/.test(name));
  for (const { bus } of signals) {
    for (const [role, number] of Object.entries(bus ?? {}))
      uses.set(pinNameOf(board, number), `I2C's ${role.toUpperCase()}`);
  }
  for (const signal of signals) {
    const { name, label, kind, pinNumber, pull, bus, i2c } = signal;
    for (const { pin, path: field } of terminalsOf(signal, board)) {
      const path = paths.get(name) ?? ['signals', name, ...field];
      if (!(pin in board.pins)) {
        const pins = listed(Object.keys(board.pins));
        yield { path, message: `the ${board.name} has no pin ${pin}; it has ${pins}` };
      } else if (uses.has(pin)) {
        yield { path, message: `${pin} is already ${uses.get(pin)}` };
      } else if (kind === 'analog' && !analogPins.some((each) => numbers[each] === pinNumber)) {
        yield { path, message: `${pin} cannot read a voltage; use ${listed(analogPins, 'or')}` };
      }
      uses.set(pin, `the ${label}`);
    }
    const first = signals.find((other) => other.i2c === i2c && other.bus?.sda === bus?.sda);
    if (bus && first !== signal) {
      yield { path: ['signals', name, 'i2c'], message: `is already the ${first?.label}'s address` };
    }
    if (kind !== 'button' && pull === 'external') {
      yield { path: ['signals', name, 'pull'], message: 'is only for a button' };
    }
  }
}
