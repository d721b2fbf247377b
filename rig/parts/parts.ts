import type { Signal } from '../profile/signal.ts';
import { analog } from './analog.ts';
import { button } from './button.ts';
import { buzzer } from './buzzer.ts';
import { device } from './device.ts';
import { encoder } from './encoder.ts';
import { imu } from './imu.ts';
import { lcd } from './lcd.ts';
import { oled } from './oled.ts';
import { output } from './output.ts';
import type { Part } from './part.ts';
import { servo } from './servo.ts';
import { shiftRegister } from './shift-register.ts';
import { sonar } from './sonar.ts';

/** In the order in which lanes and drawings are laid out. */
export const PARTS: Part[] = [
  lcd,
  oled,
  output,
  shiftRegister,
  servo,
  buzzer,
  button,
  analog,
  encoder,
  sonar,
  imu,
  device,
];

export const KINDS = PARTS.map(({ schema }) => schema.shape.kind.value);

export const partOf = ({ kind }: Pick<Signal, 'kind'>): Part => PARTS[KINDS.indexOf(kind)] as Part;
