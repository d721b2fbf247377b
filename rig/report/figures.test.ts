import { expect } from 'chai';
import {
  allowedUs,
  checkFigures,
  decisive,
  figures,
  headline,
  missText,
  tally,
} from './figures.ts';
import { check, flash, resultOf } from './testing/sample.ts';

describe('the figures in reports', () => {
  it('give the value, its error bound and its limits', () => {
    expect(figures(flash(452))).to.equal('452.0 ± 0.1 ms, allowed 393 to 407 ms');
    expect(figures(flash(20, { limits: { max: 50 } }))).to.contain('allowed up to 50 ms');
    expect(figures(flash(20, { limits: { min: 18.5 } }))).to.contain('allowed 18.5 ms or more');
  });

  it('never round a value onto the limit that it missed', () => {
    expect(figures(flash(407.04, { error: 0 }))).to.match(/^407\.040 ms/);
    expect(missText(flash(407.04))).to.equal('0.04 ms late');
  });

  it('say which way an edge missed, unless the error bound leaves it open', () => {
    expect(missText(flash(380))).to.equal('13.0 ms early');
    expect(missText(flash(407.05, { status: 'inconclusive' }))).to.equal('too close to tell');
  });

  it('show the tightest measurement of a check that passed', () => {
    const measurements = [flash(400), flash(395), flash(403)];
    expect(checkFigures(check('a.b', 'pass', { measurements }))).to.match(/^395.0.*tightest of 3/);
  });

  it('show the measurement that a failed check cites', () => {
    const measurements = [flash(400), flash(420), flash(450)];
    const failed = check('a.b', 'fail', { measurements, place: measurements[2].place });
    expect(checkFigures(failed)).to.match(/^450.0 /);
  });

  it('offer no passing time as the reason for a failure', () => {
    expect(decisive(check('a.b', 'fail', { measurements: [flash(400)] }))).to.equal(undefined);
  });

  it("put the edge inside its window when the probe's clock ran fast", () => {
    const place = { fromUs: 0, toUs: 3_021_000 };
    const timeout = flash(3000, { limits: { min: 2980, max: 3020 }, place });
    expect(allowedUs(timeout)).to.deep.equal([3_001_000, 3_041_000]);
  });

  it('keep the case of a name from the code in a headline', () => {
    const titles = ['a press counts', 'delay() is never executed'];
    expect(titles.map(headline)).to.deep.equal(['A press counts', 'delay() is never executed']);
  });

  it('count checks by status, the gravest first', () => {
    expect(tally(resultOf().checks)).to.equal(
      '1 failed, 1 inconclusive, 1 passed, 1 blocked, 1 skipped',
    );
  });
});
