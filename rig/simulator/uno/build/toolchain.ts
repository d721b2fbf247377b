// Finds avr-gcc and the Arduino AVR core, and reads from the core how the IDE calls the compiler.
import { join } from 'node:path';
import { RigError } from '../../../common/errors.ts';
import { host } from '../../../common/host.ts';

/** The release that arduino-cli, and so the IDE, gives itself out as. */
const IDE_VERSION = '10607';
export const DEBIAN_PACKAGES = ['gcc-avr', 'avr-libc', 'arduino-core-avr', 'bubblewrap'];

export interface Toolchain {
  /** Such as `avr-gcc 7.3.0, Arduino AVR core 1.8.6`. */
  version: string;
  /** The folder of the core, its variants and its libraries. */
  platform: string;
  bin: string;
  /** The files and folders of the compiler. */
  paths: string[];
  /** Those of platform.txt, and of the Uno in boards.txt. */
  properties: Record<string, string>;
}

/** Where a core and a compiler may lie. */
export interface InstallPlace {
  platform: string;
  prefix: string;
  /** What is the compiler's below `prefix`. */
  parts: string[];
}

const DEBIAN: InstallPlace = {
  platform: '/usr/share/arduino/hardware/arduino/avr',
  prefix: '/usr',
  parts: ['bin/avr-gcc', 'bin/avr-g++', 'bin/avr-gcc-ar', 'bin/avr-ar', 'lib/avr', 'lib/gcc/avr'],
};

function newestIn(folder: string): string | undefined {
  const names = host.fs.existsSync(folder) ? host.fs.readdirSync(folder) : [];
  return names
    .filter((name) => /^\d/.test(name))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .at(-1);
}

/** What the IDE's boards manager, or arduino-cli, has installed. */
export function idePlace(
  { ARDUINO_DIRECTORIES_DATA, LOCALAPPDATA = '' } = process.env,
): InstallPlace {
  const home = process.getBuiltinModule('node:os').homedir();
  const usual: Record<string, string> = {
    win32: join(LOCALAPPDATA, 'Arduino15'),
    darwin: join(home, 'Library', 'Arduino15'),
  };
  const data = ARDUINO_DIRECTORIES_DATA || (usual[process.platform] ?? join(home, '.arduino15'));
  const newest = (...names: string[]): string => {
    const folder = join(data, 'packages', 'arduino', ...names);
    return join(folder, newestIn(folder) ?? '');
  };
  return { platform: newest('hardware', 'avr'), prefix: newest('tools', 'avr-gcc'), parts: ['.'] };
}

function propertiesIn(file: string, prefix = ''): Record<string, string> {
  const pairs = host.fs.readFileSync(file, 'utf8').matchAll(/^([\w.]+)=(.*)/gm);
  return Object.fromEntries(
    [...pairs].flatMap(([, key = '', value = '']) =>
      key.startsWith(prefix) ? [[key.slice(prefix.length), value.trim()]] : [],
    ),
  );
}

function toolchainAt({ platform, prefix, parts }: InstallPlace): Toolchain | undefined {
  const gcc = newestIn(join(prefix, 'lib', 'gcc', 'avr'));
  const paths = parts.map((part) => join(prefix, part));
  const file = join(platform, 'platform.txt');
  if (!gcc || ![file, ...paths].every((path) => host.fs.existsSync(path))) return undefined;
  const bin = join(prefix, 'bin');
  const properties = {
    ...propertiesIn(file),
    ...propertiesIn(join(platform, 'boards.txt'), 'uno.'),
    'compiler.path': `${bin}/`,
    'runtime.ide.version': IDE_VERSION,
    'build.arch': 'AVR',
  } as Record<string, string>;
  const version = `avr-gcc ${gcc}, Arduino AVR core ${properties.version}`;
  return { version, platform, bin, paths, properties };
}

function howToInstall(system: string): string {
  const core = 'arduino-cli core install arduino:avr';
  const commands: Record<string, string> = {
    linux: `sudo apt-get install ${DEBIAN_PACKAGES.join(' ')} (on Debian or Ubuntu), or: ${core}`,
    darwin: `brew install arduino-cli && ${core}`,
    win32: `winget install ArduinoSA.CLI, and then: ${core}`,
  };
  return commands[system] ?? core;
}

/** The IDE's own where it is installed, or else Debian's. */
export function findToolchain(
  places = [idePlace(), DEBIAN],
  system: string = process.platform,
): Toolchain {
  const [toolchain] = places.flatMap((place) => toolchainAt(place) ?? []);
  if (toolchain) return toolchain;
  throw new RigError(
    `To build for an Uno, the rig needs avr-gcc and the Arduino AVR core. Install the Arduino IDE and start it once, or run: ${howToInstall(system)}`,
  );
}

/** A recipe of platform.txt as a command. A list stands for as many arguments, whatever they hold. */
export function commandOf(
  { properties }: Toolchain,
  recipe: string,
  values: Record<string, string | string[]>,
): string[] {
  const expand = (text: string): string =>
    text.replace(/\{([\w.]+)\}/g, (whole, key: string) => {
      const value = values[key] ?? properties[key] ?? '';
      return typeof value === 'string' ? expand(value) : whole;
    });
  return (expand(`{recipe.${recipe}.pattern}`).match(/"[^"]*"|\S+/g) ?? [])
    .map((word) => word.replaceAll('"', ''))
    .flatMap((word) => (/^\{.*\}$/.test(word) ? (values[word.slice(1, -1)] ?? []) : word));
}
