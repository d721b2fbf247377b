import { readFileSync } from 'node:fs';
import { packagePath } from '../rig/common/package.ts';

/** The script behind a development dependency's command, to be run with Node on any system. */
export function toolScript(name: string, command = name): string {
  const folder = packagePath('node_modules', name);
  const { bin } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')) as {
    bin: string | Record<string, string>;
  };
  return `${folder}/${typeof bin === 'string' ? bin : bin[command]}`;
}
