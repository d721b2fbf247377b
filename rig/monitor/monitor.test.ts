import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { expect } from 'chai';
import { examplePath } from '../../scripts/fixtures.ts';
import { openVirtualBench } from '../bench/virtual-bench.ts';
import { packagePath } from '../common/package.ts';
import { loadProfile } from '../cli/labs.ts';
import { programAt } from '../simulator/testing/sketches.ts';
import { monitor } from './monitor.ts';
import { MonitorScreen } from './screen.ts';

describe('the monitor', () => {
  const profile = loadProfile();

  /** `react` sees each piece of output, and returns the keys to type. */
  async function session(open, react, lab = profile) {
    const keyboard = new PassThrough();
    let output = '';
    const write = (text) => {
      output += text;
      keyboard.write(react(text) ?? '');
    };
    const { signal } = new AbortController();
    await monitor({
      profile: lab,
      open,
      keyboard,
      terminal: { write },
      signal,
      slowToRealTime: false,
    });
    return output;
  }

  it("turns a sensor, and shows each part's value", async () => {
    const lab = loadProfile(examplePath('barrier'));
    const program = await programAt(lab.sketch);
    const open = (sink) => openVirtualBench({ profile: lab, program, seed: 1 }, sink);
    const keys = { 'arm: 10°': '-'.repeat(48), 'arm: 100°': '++', 'warning: 880 Hz': 'q' };
    const react = (text) => Object.entries(keys).find(([seen]) => text.includes(seen))?.[1];
    expect(await session(open, react, lab)).to.match(
      /range: 20 cm[^]*arm: 100°[^]*range: 30 cm[^]*880 Hz/,
    );
  });

  /** Repeats what it sees, until round 2 is won. */
  function player() {
    let keys = '';
    return (text) => {
      if (text.includes('PLAY')) keys = '';
      keys += profile.colours.findIndex(({ name }) => text.includes(`(${name} on)`)) + 1 || '';
      if (text.includes('YOUR TURN')) return keys;
      return /ROUND 2 OK|GAME OVER/.test(text) ? 'q' : undefined;
    };
  }

  describe('on the virtual bench', () => {
    let program;
    before(async () => (program = await programAt(profile.sketch)));
    const open = (sink) => openVirtualBench({ program, profile, seed: 1 }, sink);

    it('lets a person play the game from the keyboard', async () => {
      expect(await session(open, player()))
        .to.match(/^ +0\.5\d{3} s {2}READY$/m)
        .and.include('ROUND 2 OK');
    });

    it('resets the board, and takes no key for a button that the game lacks', async () => {
      let turns = 0;
      const output = await session(open, (text) =>
        text.includes('YOUR TURN') ? ['04r', 'q'][turns++] : undefined,
      );
      expect(output.match(/READY/g)).to.have.length(2);
      expect(output).to.not.include('pressed');
    });
  });

  describe('for a lab with no game', () => {
    async function typed(name, keys, last) {
      const lab = loadProfile(examplePath(name));
      const program = await programAt(lab.sketch);
      const open = (sink) => openVirtualBench({ program, profile: lab, seed: 1 }, sink);
      const react = (text) =>
        text.includes('q quits') ? keys : last.test(text) ? '\x03' : undefined;
      return session(open, react, lab);
    }

    it('turns a voltage, and shows the duty of PWM', async () => {
      const output = await typed('night-light', `a${'+'.repeat(11)}`, /knob at 1\.1/);
      expect(output)
        .to.include('(knob at 1.0 V)')
        .and.match(/\(lamp [23]\d %\)/);
    });

    it('types a line, in which a key is only a letter', async () => {
      expect(await typed('console', 'tq\x7fLAMP ON\r', /lamp on|ERR/))
        .to.include('(typed "LAMP ON")')
        .and.include('(lamp on)');
    });
  });

  it('keeps console text inert, and the LEDs on one row of a narrow terminal', () => {
    const written = [];
    const write = (text) => written.push(text);
    const screen = new MonitorScreen(profile, { isTTY: true, columns: 20, write });
    screen.show({ type: 'output', us: 1, signal: 'led1', on: true });
    screen.show({ type: 'line', us: 2, endUs: 3, text: '\x1b]0;title\x07\r\n' });
    expect(written[1]).to.match(/ \\x1b\]0;title\\x07\n○ 1 ● 2 ○ 3$/);
  });

  it('takes keys from a real terminal without Enter, and leaves it as it was', async function () {
    if (process.platform !== 'linux') this.skip();
    const env = { ...process.env, NODE: process.execPath, SHELL: '/bin/sh' };
    const rig = '"$NODE" dist/rig/cli/main.js';
    const command = `${rig} monitor; echo "exit $?"; stty -a`;
    const terminal = spawn('script', ['-qc', command, '/dev/null'], { cwd: packagePath(), env });
    const steps = [
      [/●/, '1'],
      [/\(pressed red\)/, '\x03'],
    ];
    let output = '';
    terminal.stdout.setEncoding('utf8').on('data', (text) => {
      output += text;
      if (steps[0]?.[0].test(output)) terminal.stdin.write(steps.shift()[1]);
    });
    await once(terminal, 'close');
    expect(output).to.include('PLAY 1').and.include('exit 0').and.include(' icanon');
  });
});
