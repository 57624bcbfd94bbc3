#!/usr/bin/env bash
# Runs the tutorial in docs/ceremony.md as it is written, with snarkjs from npm.
set -euo pipefail
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

npm install --prefix . --silent --no-audit --no-fund --ignore-scripts snarkjs@0.7.6
printf '#!/usr/bin/env bash\nexec %q "$@"\n' "$project/submit.sh" >submit.sh
chmod +x submit.sh

awk '/^```/ { inside = /sh$/; next } inside' "$project/docs/ceremony.md" >tutorial.sh
PATH=$scratch/node_modules/.bin:$PATH bash -eux tutorial.sh

# This also fails if the page has lost its commands.
cmp final.ptau expected.ptau
