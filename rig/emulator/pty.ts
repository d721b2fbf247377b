import {
  closeSync,
  constants,
  openSync,
  readlinkSync,
  readSync,
  rmSync,
  symlinkSync,
  writeSync,
} from 'node:fs';

/** socat's own link to a serial device, and the path under which the user is to find it. */
export interface PtyPlace {
  device: string;
  link: string;
}

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** Leaves alone a link that someone else has put there since. */
export function removeLink({ device, link }: PtyPlace): void {
  try {
    if (readlinkSync(link) === readlinkSync(device)) rmSync(link);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'EINVAL') throw error;
  }
}

/** The master end of a pseudo-terminal, which does not block. */
export class Pty {
  readonly #place: PtyPlace;
  readonly #buffer = Buffer.alloc(4096);
  #fd: number | undefined;

  constructor(fd: number, place: PtyPlace) {
    this.#fd = fd;
    this.#place = place;
    // Linux tells a master that its device is closed only once it has been open.
    closeSync(openSync(place.device, constants.O_RDWR | constants.O_NOCTTY));
  }

  plugIn(): void {
    this.hide();
    if (this.#fd !== undefined) symlinkSync(readlinkSync(this.#place.device), this.#place.link);
  }

  hide(): void {
    if (this.#fd !== undefined) removeLink(this.#place);
  }

  unplug(): void {
    if (this.#fd === undefined) return;
    removeLink(this.#place);
    closeSync(this.#fd);
    this.#fd = undefined;
  }

  /** What the host has written since the last call, or undefined while no host has the device open. */
  read(): Uint8Array | undefined {
    if (this.#fd === undefined) return undefined;
    try {
      return Uint8Array.from(this.#buffer.subarray(0, readSync(this.#fd, this.#buffer)));
    } catch (error) {
      if (codeOf(error) === 'EAGAIN') return new Uint8Array();
      if (codeOf(error) === 'EIO') return undefined;
      throw error;
    }
  }

  /** A host that does not read loses bytes, as on a real port. */
  write(bytes: Uint8Array): void {
    try {
      if (this.#fd !== undefined) writeSync(this.#fd, bytes);
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN' && codeOf(error) !== 'EIO') throw error;
    }
  }
}
