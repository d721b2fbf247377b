// The protocol numbers a probe's pins as channels, and each probe's data file names them.

/** The lines, which can be pulled low, start here. */
export const FIRST_LINE_CHANNEL = 2;
/** The sense pins, whose edges are stamped, start here. A mask has a bit for each. */
export const FIRST_SENSE_CHANNEL = 14;
export const SENSE_CHANNELS = Array.from({ length: 6 }, (_, index) => FIRST_SENSE_CHANNEL + index);
export const CHANNEL_COUNT = FIRST_SENSE_CHANNEL + SENSE_CHANNELS.length;

export const isSenseChannel = (channel: number): boolean => channel >= FIRST_SENSE_CHANNEL;
