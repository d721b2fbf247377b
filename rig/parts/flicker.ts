/**
 * `allOff(); on(led);` in each pass of loop() makes millions of gaps in an LED that looks lit. A gap
 * this short that comes again within the period is flicker: it is summed up, and not stored.
 */
export const FLICKER_GAP_US = 200;
export const FLICKER_PERIOD_US = 5000;
/** Such gaps that are over within this time may be a clock's, so each is stored as well. */
export const LONGEST_BURST_US = 20_000;
/** A lamp that one state turns off, and the next on again, stays lit to any eye. */
export const UNSEEN_GAP_US = 1000;
