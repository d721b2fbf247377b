import { host } from '../common/host.ts';
import { packagePath } from '../common/package.ts';

/** scripts/transpile.js bundles these for the browser. */
const bundled = (name: string): string =>
  host.fs.readFileSync(packagePath('dist', 'pages', name), 'utf8');

export const BASE_STYLE = bundled('base.css');
export const REPORT_STYLE = bundled('report.css');
export const REPORT_SCRIPT = bundled('main.js');
export const CLASS_STYLE = bundled('class.css');
export const CLASS_SCRIPT = bundled('class-script.js');
