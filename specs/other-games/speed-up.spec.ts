import { expectOffTime, expectOnTime, flashes } from '../../rig/game/checks/playbacks.ts';
import { game } from '../../rig/game/evidence/evidence.ts';
import { onlyIf, stop } from '../../rig/lab/checks.ts';

describe('playback', () => {
  it('speed-up: later rounds are played faster, each at its own times', () => {
    onlyIf(game().speedUp);
    const faster = flashes().filter((flash) => flash.isShortened || flash.isGapShortened);
    if (faster.length === 0) stop('unreached', 'No game got as far as its first faster round.');
    for (const flash of faster) {
      if (flash.isShortened) expectOnTime(flash);
      if (flash.isGapShortened) expectOffTime(flash);
    }
  });
});
