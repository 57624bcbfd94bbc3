#!/usr/bin/env bash
# Compiles the kernels for every card of a release, and fails unless each card can launch them all.
# Usage: .ci/kernel-limits.sh [SOURCE_DIR [ARCHS [OUT_DIR]]]
#
# The kernels stay in OUT_DIR. If that is Maven's, `mvn -Prelease package` takes them as they are.
set -euo pipefail
root=$(realpath "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/..")
sources=$(realpath "${1:-$root/gpu-kernels/src/main/cuda}")
archs=${2:-$("$root/.ci/release-cards.sh")}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
out=${3:-$scratch/kernels}

# Modules compile side by side, so this stand-in gives each a folder for its PTX and its figures.
mkdir "$scratch/bin" "$scratch/modules"
cat >"$scratch/bin/nvcc" <<'NVCC'
#!/usr/bin/env bash
[[ $* =~ ([^/]+)\.fatbin\  ]] || exec "$real_nvcc" "$@"
folder=$modules/${BASH_REMATCH[1]}
mkdir "$folder"
NVCC_APPEND_FLAGS="--resource-usage --keep --keep-dir $folder" exec "$real_nvcc" "$@" >"$folder/log" 2>&1
NVCC
chmod +x "$scratch/bin/nvcc"
real_nvcc=$(command -v nvcc)
export real_nvcc modules=$scratch/modules

# With this file, nothing would be compiled.
rm -f "$out/kernels.stamp"
PATH=$scratch/bin:$PATH "$root/gpu-kernels/compile-kernels.sh" "$sources" "$out" "$archs" || {
  grep -hv '^ptxas info\|bytes stack frame' "$modules"/*/log >&2
  exit 1
}

status=0
for folder in "$modules"/*; do
  awk -v module="${folder##*/}" -v archs="$archs" -f "$root/.ci/kernel-limits.awk" \
    <(cat "$folder"/*.ptx 2>/dev/null) "$folder/log" || status=1
done
exit "$status"
