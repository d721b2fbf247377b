// The package's build replaces this module with the strings that it exports, so an installed rig
// needs no bundler.
import { build } from 'esbuild';
import { packagePath } from '../common/package.ts';

async function bundle(path: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [packagePath('rig', path)],
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome111', 'firefox113', 'safari16.4'],
    write: false,
  });
  return outputFiles.map(({ text }) => text).join('');
}

export const BASE_STYLE = await bundle('report/page/base.css');
export const REPORT_STYLE = await bundle('report/page/report.css');
export const REPORT_SCRIPT = await bundle('report/page/main.ts');
export const CLASS_STYLE = await bundle('grade/page/class.css');
