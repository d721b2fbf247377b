import { gzipSync as gzip, type GzipOptions, strToU8 } from 'fflate';

export const constants = { Z_BEST_SPEED: 1 };

export const gzipSync = (text: string, options?: GzipOptions): Buffer =>
  Buffer.from(gzip(strToU8(text), options));
