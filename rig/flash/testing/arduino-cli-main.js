import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';

// It refuses any other flag, such as --build-path, which turns off the real one's cache of cores.
const flags = ['fqbn', 'format', 'output-dir', 'input-dir', 'port', 'libraries'];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(flags.map((flag) => [flag, { type: 'string' }])),
});
const [stateFile, command, sketch] = positionals;
const state = JSON.parse(readFileSync(stateFile, 'utf8'));

function answer(reply, exitCode = 0, print = console.log) {
  writeFileSync(stateFile, JSON.stringify(state));
  print(values.format === 'json' ? JSON.stringify(reply, null, 2) : 'Not JSON');
  process.exit(exitCode);
}
const fatal = (error, output) => answer({ error, output }, 1, console.error);
const asPort = ({ address, ...properties }) => ({ address, protocol: 'serial', properties });

if (command === 'board') {
  const later = state.uploaded && state.portsAfterUpload;
  const ports = later ? (later.length > 1 ? later.shift() : later[0]) : state.ports;
  const truth = state.wiredTo ? readFileSync(state.wiredTo, 'utf8') : '';
  const isInReset = truth.match(/"state":"\w+"/g)?.at(-1) === '"state":"reset"';
  const items = (isInReset ? [] : ports).map((port) => ({ port: asPort(port) }));
  answer(state.version === '0.35' ? items : { detected_ports: items });
}

const mainTab = join(sketch, `${basename(sketch)}.ino`);
if (!existsSync(mainTab)) fatal(`Can't open sketch: main file missing from sketch: ${mainTab}`);

if (command === 'compile') {
  const failed = (error, text = '') =>
    answer(
      {
        compiler_out: '',
        compiler_err: text,
        success: false,
        error: `Error during build: ${error}`,
      },
      1,
    );
  const platform = values.fqbn.split(':', 2).join(':');
  if (state.noCore)
    failed(
      `Platform '${platform}' not found\nTry running \`arduino-cli core install ${platform}\``,
    );
  if (state.compilerErrors)
    failed('exit status 1', state.compilerErrors.replaceAll('SKETCH', sketch));
  const names = readdirSync(sketch, { recursive: true }).filter((name) =>
    statSync(join(sketch, name)).isFile(),
  );
  const files = Object.fromEntries(
    names.map((name) => [name, readFileSync(join(sketch, name), 'utf8')]),
  );
  for (const name of values.libraries ? readdirSync(values.libraries, { recursive: true }) : []) {
    const path = join(values.libraries, name);
    if (statSync(path).isFile()) files[`libraries/${name}`] = readFileSync(path, 'utf8');
  }
  mkdirSync(values['output-dir'], { recursive: true });
  writeFileSync(join(values['output-dir'], 'image'), JSON.stringify(files));
  answer({
    compiler_out: 'Sketch uses 84952 bytes (8%) of program storage space.',
    compiler_err: '',
    success: true,
  });
}

const failUpload = (output) => fatal('Failed uploading: uploading error: exit status 1', output);
if (state.uploadError) failUpload({ stderr: state.uploadError });
if (state.uploadOutput) failUpload({ stdout: state.uploadOutput, stderr: '' });
// A link is not in the system's list, so it gets no 1200-baud touch, and no bootloader answers.
if (lstatSync(values.port, { throwIfNoEntry: false })?.isSymbolicLink())
  failUpload({ stderr: `No device found on ${values.port}` });
const files = JSON.parse(readFileSync(join(values['input-dir'], 'image'), 'utf8'));
state.uploaded = { port: values.port, fqbn: values.fqbn, files };
answer({
  stdout: 'Done',
  stderr: '',
  updated_upload_port: state.updatedPort && asPort({ address: state.updatedPort }),
});
