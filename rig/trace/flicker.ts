/**
 * `allOff(); on(led);` in each pass of loop() makes millions of gaps in an LED that looks lit. A gap
 * this short that comes again within the period is flicker: it is summed up, and not stored.
 */
export const FLICKER_GAP_US = 200;
export const FLICKER_PERIOD_US = 5000;
