import { join } from 'node:path';
import { RigError } from '../../../common/errors.ts';
import { host } from '../../../common/host.ts';
import { isUnit } from '../../../upload/source-text.ts';
import { BuildFailure } from '../../compiler/tool-runs.ts';
import type { Library } from '../../libraries/library.ts';
import { readShelves } from '../../libraries/shelf.ts';
import { confinementOf } from './confinement.ts';
import { inLinkOrder } from './link-order.ts';
import { findToolchain, type Toolchain } from './toolchain.ts';
import { type Tools, Workshop } from './workshop.ts';

/** The core's WString.cpp uses this name, which Debian's gcc 5 does not give to C++. */
const FOR_GCC_5 = '-DDECIMAL_DIG=__DECIMAL_DIG__';

/** The Arduino AVR core, with the tools that build it. */
export interface Platform extends Tools {
  /** It stands for all that a compiler's product depends on, beside its sources. */
  key: Buffer;
  /** The folders of the core and of the Uno's pins. */
  includes: string[];
  headers: string[];
  /** Those that come with the core: Wire, SPI, EEPROM and SoftwareSerial. */
  libraries: Library[];
  /** The core's archive. */
  core(): Promise<Uint8Array>;
}

function buildCore(tools: Tools, includes: string[]): Promise<Uint8Array> {
  const [folder = ''] = includes;
  const units = inLinkOrder(host.fs.readdirSync(folder).filter(isUnit));
  return Workshop.use(tools, {}, async (workshop) => {
    for (const unit of units)
      await workshop.compile(join(folder, unit), `${unit}.o`, includes, [FOR_GCC_5]);
    await workshop.run('ar', { object_file: units.map((unit) => `${unit}.o`) });
    return workshop.read('core.a');
  }).catch((cause: unknown) => {
    if (!(cause instanceof BuildFailure)) throw cause;
    const said = cause.errors[0]?.message;
    throw new RigError(`The Arduino core does not build with ${tools.toolchain.version}: ${said}`, {
      cause,
    });
  });
}

export async function openPlatform(
  toolchain: Toolchain,
  confinement = confinementOf(toolchain),
): Promise<Platform> {
  const { platform, properties } = toolchain;
  const includes = [
    join(platform, 'cores', properties['build.core'] ?? ''),
    join(platform, 'variants', properties['build.variant'] ?? ''),
  ];
  const shelved = await readShelves([join(platform, 'libraries')]);
  const key = host.digest(JSON.stringify(toolchain));
  let core: Uint8Array | undefined;
  return {
    toolchain,
    confinement,
    key,
    includes,
    headers: includes
      .flatMap((folder) => host.fs.readdirSync(folder))
      .filter((name) => !isUnit(name)),
    libraries: await Promise.all(shelved.map((each) => each.load())),
    core: async () =>
      (core ??= await host.cached('uno-core', key, () =>
        buildCore({ toolchain, confinement }, includes),
      )),
  };
}

let usual: Promise<Platform> | undefined;

/** That of this machine. */
export const usualPlatform = (): Promise<Platform> => (usual ??= openPlatform(findToolchain()));
