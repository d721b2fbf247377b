import { join } from 'node:path';
import { RIG_ROOT } from '../manifest.ts';
import { MANIFEST } from './manifest.ts';

export const RIG_VERSION = MANIFEST.rigVersion;

export const packagePath = (...parts: string[]): string => join(RIG_ROOT, ...parts);
