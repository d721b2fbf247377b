// avr8js's I2C, SPI and EEPROM, joined to the wires.
import { AVREEPROM, AVRSPI, AVRTWI, EEPROMMemoryBackend, spiConfig, twiConfig } from 'avr8js';
import type { Eeprom } from '../../wires.ts';
import { CYCLES_PER_US } from '../chip/core.ts';
import type { Life } from './life.ts';

const HERTZ = CYCLES_PER_US * 1e6;
const [MOSI, SCK, SDA, SCL] = [11, 13, 18, 19];
const EEPROM_BYTES = 1024;
/** With the acknowledgement. */
const I2C_BITS_PER_BYTE = 9;

function fitI2c(life: Life): void {
  const { core } = life.chip;
  const [twi, wired] = [new AVRTWI(core, twiConfig, HERTZ), life.wires.i2c?.(SDA, SCL)];
  const bus = (): typeof wired => (life.isOver ? undefined : wired);
  const afterByte = (action: () => void): void =>
    void core.addClockEvent(action, Math.round((I2C_BITS_PER_BYTE * HERTZ) / twi.sclFrequency));
  twi.eventHandler = {
    // avr8js ignores the program while a start or a stop is under way, so they take no time.
    start: () => twi.completeStart(),
    stop: () => {
      bus()?.stop(life.nowUs);
      life.acted();
      twi.completeStop();
    },
    connectToSlave: (address, isWrite) =>
      afterByte(() =>
        twi.completeConnect(bus()?.start(life.nowUs, address, !isWrite, life.place()) ?? false),
      ),
    writeByte: (byte) =>
      afterByte(() => twi.completeWrite(bus()?.write(life.nowUs, byte) ?? false)),
    readByte: () => afterByte(() => twi.completeRead(bus()?.read(life.nowUs) ?? 0xff)),
  };
}

function fitSpi(life: Life): void {
  const { core } = life.chip;
  const spi = new AVRSPI(core, spiConfig, HERTZ);
  spi.onByte = (byte) => {
    // A slave waits for a clock that never comes.
    if (!spi.isMaster) return;
    // The two bits of avr8js's `spiMode` are the wrong way round.
    const mode = ((core.data[spiConfig.SPCR] ?? 0) >> 2) & 3;
    const [bitUs, isLsbFirst] = [spi.clockDivider / CYCLES_PER_US, spi.dataOrder === 'lsbFirst'];
    life.wires.spi?.(
      life.nowUs,
      { mosi: MOSI, sck: SCK, byte, bitUs, isLsbFirst, mode },
      life.place(),
    );
    life.acted();
    core.addClockEvent(() => spi.completeTransfer(0), spi.transferCycles);
  };
}

export function blankEeprom(): Eeprom {
  const { memory } = new EEPROMMemoryBackend(EEPROM_BYTES);
  return {
    read: (_, address) => memory[address] ?? 0,
    write: (address, byte) => (memory[address] = byte),
  };
}

/** The chip has just been reset. */
export function fitBuses(life: Life, eeprom: Eeprom): void {
  fitI2c(life);
  fitSpi(life);
  const read = (address: number): number => eeprom.read(life.nowUs, address % EEPROM_BYTES);
  const write = (address: number, byte: number): void => {
    if (!life.isOver) eeprom.write(address % EEPROM_BYTES, byte);
  };
  new AVREEPROM(life.chip.core, {
    readMemory: read,
    // Writing can only clear bits.
    writeMemory: (address, byte) => write(address, read(address) & byte),
    eraseMemory: (address) => write(address, 0xff),
  });
}
