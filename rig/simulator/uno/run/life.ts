import type { Random } from '../../../common/random.ts';
import type { SourcePlace } from '../../program.ts';
import type { SketchOptions } from '../../runtime/machine.ts';
import type { Wires } from '../../wires.ts';
import type { Chip } from '../chip/chip.ts';

/** What the parts of a running Uno share. */
export interface Life {
  /** The watchdog's reset puts another in its place. */
  readonly chip: Chip;
  readonly wires: Wires;
  readonly options: SketchOptions;
  /** The source of all noise. */
  readonly random: Random;
  readonly nowUs: number;
  /** The run has ended, and the chip goes on only to finish a `delay()`. Nothing may leave it. */
  readonly isOver: boolean;
  /** The sketch's line that ran last, if the binary tells. */
  place(): SourcePlace;
  /** Something has shown on the wires, which are then called after this instruction. */
  acted(): void;
  /** Does something from outside the chip when the time comes. */
  at(us: number, action: () => void): void;
}
