import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { scratch } from '../../testing/scratch.ts';
import { checkOf, idsWith, referenceWith, runVirtual } from '../../testing/verdicts.ts';
import { packagePath } from '../common/package.ts';
import { loadProfile } from '../cli/labs.ts';
import { parseTrace } from '../trace/read.ts';
import { judge } from '../judge/judge.ts';

const profile = loadProfile();
const profileOf = (yaml, files = {}) =>
  loadProfile(join(scratch({ 'game.yaml': yaml, ...files }), 'game.yaml'));

describe('the judge', () => {
  let trace, text;
  const edited = (edit, header = {}) => ({
    header: { ...trace.header, ...header },
    events: edit(trace.events),
  });
  const onBoard = (edit) => edited(edit, { bench: { kind: 'serial', clockError: 0, can: [] } });

  before(async () => {
    const outDir = scratch();
    ({ trace } = await runVirtual({ outDir }));
    text = readFileSync(join(outDir, 'trace.jsonl'), 'utf8');
  });

  describe('given a trace that is cut off', () => {
    /** Something that the trace must still hold for each check to pass. */
    const NEEDS = {
      'startup.first-line': /READY/,
      'rounds.long-game': /PLAY 20/,
      'rounds.grows': /ROUND 2 OK/,
      'playback.off-time': /PLAY 2/,
      'answers.wrong': /GAME OVER/,
      'debounce.bounce': /"bounce"/,
      'debounce.glitch': /"glitch"/,
      'debounce.threshold': /"trial"/,
      'timeout.idle': /: silence"[^]*GAME OVER/,
      'timeout.release': /then silence"[^]*GAME OVER/,
      'restart.new-game': /GAME OVER[^]*PLAY 1/,
      'nonblocking.no-delay': /"end"/,
    };

    it('never passes it, fails nothing, and passes no check whose evidence is gone', () =>
      fc.assert(
        fc.asyncProperty(fc.nat(10_000), async (step) => {
          const from = text.indexOf('\n');
          const cut = text.slice(
            0,
            from + Math.floor((text.length - from - 3) * (step / 10_000) ** 2),
          );
          const result = await judge(parseTrace(cut, 'cut'), profile);
          expect(idsWith(result, 'fail')).to.deep.equal([]);
          expect(result.verdict).to.equal('inconclusive');
          for (const [id, sign] of Object.entries(NEEDS)) {
            if (!sign.test(cut.slice(from)))
              expect(checkOf(result, id).status, id).to.not.equal('pass');
          }
        }),
        { seed: 1, numRuns: 150 },
      ));

    it('still fails what it saw to be wrong', async () => {
      const faulty = (await runVirtual({ sketch: referenceWith(['ON_MS = 400', 'ON_MS = 500']) }))
        .trace;
      const result = await judge({ ...faulty, events: faulty.events.slice(0, 100) }, profile);
      expect(idsWith(result, 'fail')).to.include('playback.on-time');
    });
  });

  it('fails nothing for a stretch of evidence that the rig lost, and does not pass', () =>
    fc.assert(
      fc.asyncProperty(
        fc.nat(250),
        fc.integer({ min: 1, max: 80 }),
        fc.constantFrom('console', 'outputs'),
        async (second, tenths, what) => {
          const [us, endUs] = [second * 1e6, second * 1e6 + tenths * 1e5];
          const isLost = (event) =>
            event.type === (what === 'outputs' ? 'output' : 'line') &&
            event.us >= us &&
            event.us <= endUs;
          const loss = { type: 'loss', us, endUs, what, reason: 'a test' };
          const result = await judge(
            edited((events) => [loss, ...events.filter((event) => !isLost(event))]),
            profile,
          );
          expect(idsWith(result, 'fail')).to.deep.equal([]);
          expect(result.verdict).to.equal('inconclusive');
        },
      ),
      { seed: 1, numRuns: 100 },
    ));

  it('holds no unplayed press against the sketch', async () => {
    const result = await judge(
      edited((events) => events.filter(({ type }) => type !== 'button')),
      profile,
    );
    expect(idsWith(result, 'fail')).to.deep.equal([]);
    expect(checkOf(result, 'answers.right').status).to.equal('inconclusive');
  });

  it('skips what a plan had no time for, unless the rig wasted that time', async () => {
    const end = { type: 'end', us: 9e6, outOfTime: true };
    const early = (events) => [...events.filter(({ us = 0 }) => us < end.us), end];
    const loss = { type: 'loss', us: 1e6, endUs: 1e6, what: 'buttons', reason: 'a test' };
    const statusWith = async (...more) =>
      checkOf(
        await judge(
          edited((events) => [...more, ...early(events)]),
          profile,
        ),
        'timeout.idle',
      ).status;
    expect([await statusWith(), await statusWith(loss)]).to.deep.equal(['skipped', 'inconclusive']);
  });

  it('is undecided where an error bound straddles a limit', async () => {
    const blurred = edited((events) =>
      events.map((event) => (event.type === 'output' ? { ...event, errorUs: 4000 } : event)),
    );
    const result = await judge(blurred, profile);
    expect(checkOf(result, 'playback.on-time').status).to.equal('inconclusive');
    expect(result.verdict).to.equal('inconclusive');
  });

  it('allows for a line that the host stamped before the press that caused it', async () => {
    const early = (event) =>
      event.type === 'line' ? { ...event, us: event.us - 25e3, errorUs: 26e3 } : event;
    expect(
      idsWith(
        await judge(
          edited((events) => events.map(early)),
          profile,
        ),
        'fail',
      ),
    ).to.deep.equal([]);
  });

  describe('given a board with an LED that never lit', () => {
    const withoutBlue = (events) => events.filter(({ signal }) => signal !== 'led2');

    it('names the wire and the sketch, and blames neither', async () => {
      const result = await judge(onBoard(withoutBlue), profile);
      expect(result.verdict).to.equal('inconclusive');
      expect(result.causes.map(({ id }) => id)).to.deep.equal(['loose-wire', 'wrong-pins']);
    });

    it('fails the sketch where the wire is proven', async () => {
      const proof = { type: 'wire-ok', wire: 'output', signal: 'led2' };
      const result = await judge(
        onBoard((events) => [proof, ...withoutBlue(events)]),
        profile,
      );
      expect(idsWith(result, 'fail')).to.deep.equal(['playback.flashes']);
    });

    it('fails the sketch where its source does the same', async () => {
      const source = { type: 'source-run', events: withoutBlue(trace.events) };
      const result = await judge(
        onBoard((events) => [source, ...withoutBlue(events)]),
        profile,
      );
      expect(idsWith(result, 'fail')).to.deep.equal(['playback.flashes']);
      expect(checkOf(result, 'nonblocking.no-delay')).to.include({
        status: 'pass',
        bench: 'virtual',
      });
    });
  });

  describe('given another profile', () => {
    it('judges by its limits', async () => {
      const result = await judge(trace, profileOf('extends: simon\ntiming: { timeout: 2.5 s }'));
      expect(idsWith(result, 'fail')).to.include('timeout.idle');
    });

    it('does not pass a check whose presses were never played', async () => {
      const result = await judge(
        trace,
        profileOf('extends: simon\ndebounce: { ignore: 15 ms, accept: 22 ms }'),
      );
      expect(checkOf(result, 'debounce.short').status).to.not.equal('pass');
      expect(checkOf(result, 'debounce.glitch').status).to.not.equal('fail');
    });
  });

  describe("given a profile's own spec", () => {
    const OTHER_COPY = { 'node_modules/simon-rig/index.js': 'exports.rounds = () => [];' };
    const judgedBy = async (body) => {
      const spec = `import { expect } from 'chai'; import { rounds } from 'simon-rig';
        describe('Extra', () => { it('holds up', () => { ${body} }); });`;
      const result = await judge(
        trace,
        profileOf('extends: simon\nspecs: [extra.mjs]', { 'extra.mjs': spec, ...OTHER_COPY }),
      );
      return checkOf(result, 'extra.holds-up');
    };

    it('passes and fails by its assertions', async () => {
      expect(await judgedBy('expect(rounds()[0].won).to.equal(true)')).to.include({
        status: 'pass',
      });
      const failed = await judgedBy("expect(rounds().length, 'Too many.').to.equal(1)");
      expect(failed.status).to.equal('fail');
      expect(failed.message).to.equal('Too many.');
    });

    it('does not pass one that asserts nothing, nor fail the sketch for one that breaks', async () => {
      expect(await judgedBy('rounds()')).to.include({ status: 'inconclusive' });
      expect(await judgedBy('rounds().nothing()')).to.include({ status: 'inconclusive' });
    });

    it('passes the four-colour example, and fails it in its own group with no signal', async () => {
      const example = loadProfile(packagePath('examples', 'four-colour', 'four-colour.yaml'));
      const { result } = await runVirtual({ profile: example });
      expect([result.verdict, checkOf(result, 'signal.loss').status]).to.deep.equal([
        'pass',
        'pass',
      ]);
      const dark = readFileSync(example.sketch, 'utf8').replace(
        'SIGNAL_MS = 1000',
        'SIGNAL_MS = 0',
      );
      const faulty = await runVirtual({ profile: example, sketch: scratch({ 'dark.ino': dark }) });
      expect(idsWith(faulty.result, 'fail')).to.deep.equal(['signal.loss']);
    });
  });
});
