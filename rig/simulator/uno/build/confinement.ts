// A native compiler reads whatever a source names. So the system shows it only itself, the core and one folder.
import { dirname, join } from 'node:path';
import { cacheFolder } from '../../../common/disk-cache.ts';
import { host } from '../../../common/host.ts';
import { logError } from '../../../common/log.ts';
import type { Toolchain } from './toolchain.ts';

export const LIMITS = { cpuSeconds: 15, memoryMb: 1024, fileMb: 32 };
const NOBODY = 65534;

/** One way of keeping the compiler in. */
export interface Confinement {
  /** Makes a folder that it can work in. */
  newFolder(): string;
  /** The command that runs this one in such a folder. */
  around(command: string[], folder: string): string[];
}

const tempFolder = (): string =>
  host.fs.mkdtempSync(join(process.getBuiltinModule('node:os').tmpdir(), 'simon-rig-uno-'));

/** Past the first of the two times, the system tells the compiler why it is stopped. */
const LIMITED = [
  'prlimit',
  `--cpu=${LIMITS.cpuSeconds}:${LIMITS.cpuSeconds + 1}`,
  `--as=${LIMITS.memoryMb * 2 ** 20}`,
  `--fsize=${LIMITS.fileMb * 2 ** 20}`,
  '--core=0',
];

export const UNCONFINED: Confinement = { newFolder: tempFolder, around: (command) => command };

/** The toolchain, and the shared libraries that its programs load. */
function exposedBy({ paths, platform }: Toolchain): string[] {
  const { fs } = host;
  const programs = paths
    .filter((path) => fs.statSync(path).isDirectory())
    .flatMap((path) =>
      fs.readdirSync(path, { recursive: true }).map((name) => join(path, String(name))),
    )
    .filter((path) => /\/(cc1plus|lto1|as|ld)$/.test(path));
  const { stdout } = process
    .getBuiltinModule('node:child_process')
    .spawnSync('ldd', programs, { encoding: 'utf8' });
  const libraries = [...stdout.matchAll(/^\t(?:\S+ => )?(\/\S+)/gm)].map(([, path = '']) => path);
  return [...new Set([...paths, platform, ...libraries])];
}

/** Namespaces, which any user may make on most Linux systems. */
export function bubblewrap(toolchain: Toolchain): Confinement {
  const binds = exposedBy(toolchain).flatMap((path) => ['--ro-bind', path, path]);
  return {
    newFolder: tempFolder,
    around: (command, folder) => [
      ...LIMITED,
      ...['bwrap', '--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
      ...[...binds, '--bind', folder, '/work', '--remount-ro', '/', '--chdir', '/work', ...command],
    ],
  };
}

/** By way of a rename, since another worker may be making it too. */
function makeRoot(root: string, paths: string[]): void {
  const { fs } = host;
  fs.mkdirSync(dirname(root), { recursive: true });
  const draft = fs.mkdtempSync(`${root}-`);
  try {
    for (const path of paths)
      fs.cpSync(path, join(draft, path), { recursive: true, dereference: true });
    fs.chmodSync(draft, 0o755);
    // One build cannot list the folders of the others.
    fs.mkdirSync(join(draft, 'work'), 0o711);
    fs.renameSync(draft, root);
  } catch (error) {
    fs.rmSync(draft, { recursive: true, force: true });
    if (!fs.existsSync(root)) throw error;
  }
}

/** A root of its own and no rights, for root in a container that allows no namespaces, as Gradescope's. */
export function changedRoot(toolchain: Toolchain): Confinement {
  const { fs } = host;
  if (process.getuid?.() !== 0) throw new Error('only root may change the root');
  const exposed = exposedBy(toolchain);
  const key = JSON.stringify([
    toolchain.version,
    exposed.map((path) => [path, fs.statSync(path).mtimeMs]),
  ]);
  const root = join(cacheFolder(), `uno-root-${host.digest(key).toString('hex', 0, 8)}`);
  if (!fs.existsSync(root)) makeRoot(root, exposed);
  return {
    newFolder: () => fs.mkdtempSync(join(root, 'work', 'build-')),
    around: (command, folder) => {
      for (const name of ['', ...fs.readdirSync(folder, { recursive: true })])
        fs.lchownSync(join(folder, String(name)), NOBODY, NOBODY);
      const rights = [`--setuid=${NOBODY}`, `--setgid=${NOBODY}`];
      return [
        ...LIMITED,
        'unshare',
        `--root=${root}`,
        `--wd=${folder.slice(root.length)}`,
        ...rights,
        ...command,
      ];
    },
  };
}

function works(confinement: Confinement, { bin }: Toolchain): Confinement {
  const folder = confinement.newFolder();
  try {
    const [program = '', ...args] = confinement.around([join(bin, 'avr-gcc'), '--version'], folder);
    process.getBuiltinModule('node:child_process').execFileSync(program, args, { stdio: 'pipe' });
    return confinement;
  } finally {
    host.fs.rmSync(folder, { recursive: true });
  }
}

const found = new Map<string, Confinement>();

/** The first means that this system is seen to have, or else `UNCONFINED`. */
export function confinementOf(toolchain: Toolchain): Confinement {
  for (const means of process.platform === 'linux' ? [bubblewrap, changedRoot] : []) {
    try {
      if (!found.has(toolchain.bin)) found.set(toolchain.bin, works(means(toolchain), toolchain));
    } catch (error) {
      logError(`confining the compiler by ${means.name}`, error);
    }
  }
  if (!found.has(toolchain.bin)) found.set(toolchain.bin, UNCONFINED);
  return found.get(toolchain.bin) ?? UNCONFINED;
}
