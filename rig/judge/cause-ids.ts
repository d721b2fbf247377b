/** The causes that any lab may have. A profile's caps and deductions may name them. */
export const RIG_CAUSES = `compile-error missing-file unsupported-library does-nothing hang crash
  buffer-overrun unset-memory delay-call wrong-duration wrong-serial-port wrong-baud no-serial-begin
  waits-for-serial no-pull-ups wrong-pins leds-not-outputs loose-wire board-reset comes-and-goes
  differs-from-source`.split(/\s+/);
