// In `npm run rig --sketch=x` the flag is npm's own. npm hands it on only in the environment, so
// the rig would test the reference sketch, and pass.

/** The rig's flags. A test holds this list against the commands' help. */
export const FLAGS = `
  baseline bench board bootloader bridge by-hand clear clock-skew column console console-link deadline duration
  fault firmware flash from gradebook jobs lab late late-penalty libraries link listen log mark name out plan
  points port probe profile reason repeat roster same-assignment seed self-test serve shard sketch sources teams truth
  unconfined undecided usb-batch wait watch within
`.match(/\S+/g);

/** The command as it should have been typed, if npm kept any of its flags. */
export function swallowedFlags(args, env = process.env, platform = process.platform) {
  if (env.npm_lifecycle_event !== 'rig') return undefined;
  const kept = FLAGS.flatMap((flag) => {
    const value = env[`npm_config_${flag.replaceAll('-', '_')}`];
    return value === undefined ? [] : [value === 'true' ? `--${flag}` : `--${flag}=${value}`];
  });
  if (kept.length === 0) return undefined;
  // In `--port X`, npm takes X for an argument, and its place among the others is lost.
  const valueless = kept.filter((flag) => !flag.includes('=')).length;
  const values = args.slice(Math.max(0, args.length - valueless));
  const command = args.slice(0, args.length - values.length);
  const flags = kept.flatMap((flag) =>
    valueless === 1 && !flag.includes('=') ? [flag, ...values.splice(0)] : flag,
  );
  // In PowerShell, `npm` is a script, and older ones drop the `--` that was typed.
  const npm = platform === 'win32' ? 'npm.cmd' : 'npm';
  const words = [`${npm} run rig --`, ...command, ...flags, ...values];
  return words.join(' ').replace(/\p{Cc}/gu, '?');
}
