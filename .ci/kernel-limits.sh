#!/usr/bin/env bash
# Compiles the kernels for every card of a release, and fails unless each card can launch them all.
# Usage: .ci/kernel-limits.sh [SOURCE_DIR [ARCHS]]
set -euo pipefail
root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/..
sources=$(realpath "${1:-$root/gpu-kernels/src/main/cuda}")
archs=${2:-$(sed -n '/<id>release</,/<\/profile>/s/.*<cuda.archs>\(.*\)<.*/\1/p' "$root/pom.xml")}
: "${archs:?the release profile of pom.xml names no cards}"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Builds the source $1 for the curve $2 as a release does, but alone, so that no other module's
# figures mix with its own.
check() {
  local module folder
  module=$2-$(basename "$1" .cu)
  folder=$scratch/$module
  mkdir "$folder"
  echo "#include \"$1\"" >"$folder/module.cu"
  NVCC_APPEND_FLAGS="--resource-usage --keep --keep-dir $folder" \
    "$root/gpu-kernels/compile-kernels.sh" "$folder" "$folder" "$archs" "$2" >"$folder.log" 2>&1 || {
    grep -v '^ptxas info\|bytes stack frame' "$folder.log" >&2
    return 1
  }
  awk -v module="$module" -v archs="$archs" -f "$root/.ci/kernel-limits.awk" \
    <(cat "$folder"/*.ptx 2>/dev/null) "$folder.log"
}

export -f check
export root scratch archs
for source in "$sources"/*.cu; do
  for sheet in "$root"/gpu-kernels/src/main/cuda/*/sheet.cuh; do
    printf '%s\0' "$source" "$(basename "$(dirname "$sheet")")"
  done
done | xargs -0 -n 2 -P "$(nproc)" bash -c 'check "$@"' check | sort || exit 1
