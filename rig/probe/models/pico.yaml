name: Raspberry Pi Pico
shortName: Pico
supplyVolts: 3.3
highVolts: 2.0
usbIds: ['2e8a:000a', '2e8a:00c0']
linePins: [GP2, GP3, GP4, GP5, GP6, GP7, GP8, GP9, GP10, GP11, GP12]
sensePins: [GP16, GP17, GP18, GP19, GP20, GP21]
resetPin: GP7
refusedPins:
  GP0: the probe's UART drives it
sketch:
  fqbn: rp2040:rp2040:rpipico
  consolePin: GP1
