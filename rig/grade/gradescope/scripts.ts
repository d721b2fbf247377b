// The two shell scripts at the root of the autograder zip.
import type { Board } from '../../profile/board.ts';
import { DEBIAN_PACKAGES } from '../../simulator/uno/build/toolchain.ts';

export const setupScript = ({ core }: Board): string => `#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
cd "$(dirname "$0")/simon-rig"

# Node 25 and later need libatomic1, which a bare Ubuntu lacks.
apt-get update
apt-get install -y ${['ca-certificates', 'curl', 'libatomic1', ...(core === 'avr' ? DEBIAN_PACKAGES : [])].join(' ')}

# Ubuntu's own Node is too old, so this fetches the release that wrote the zip.
if ! node -e 'process.exit(process.features.require_module ? 0 : 1)' 2>/dev/null; then
  release=https://nodejs.org/dist/${process.version}
  archive=node-${process.version}-linux-x64.tar.gz
  curl -fsSLO "$release/$archive"
  curl -fsSL "$release/SHASUMS256.txt" | sha256sum --check --ignore-missing
  tar -xzf "$archive" -C /usr/local --strip-components=1
  rm "$archive"
fi

npm install --omit=dev --ignore-scripts --no-audit --no-fund

# One run fills the compiler's cache and shows that the rig works. Its verdict does not matter.
node dist/rig/cli/main.js --profile ../profile/profile.yaml \\
  --sketch ${core === 'avr' ? 'sketch/simon-uno' : 'sketch/sketch.ino'} --plan quick --out "$(mktemp -d)" >/dev/null || [[ $? == [14] ]]
`;

export const runScript = (seed: number): string => `#!/usr/bin/env bash
# Gradescope copies this from /autograder/source to /autograder, and runs it for each upload.
set -euo pipefail
cd "$(dirname "$0")"
if [ -d source ]; then cd source; fi
root=$(dirname "$PWD")
if [ ! -d "$root/submission" ]; then root=/autograder; fi

profile=$PWD/profile/profile.yaml
if [ ! -d simon-rig/node_modules ]; then bash setup.sh; fi
cd simon-rig
exec node dist/rig/cli/autograde.js \\
  "$profile" ${seed} "$root/submission" "$root/results/results.json"
`;
