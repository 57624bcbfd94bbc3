#!/usr/bin/env bash
# Compiles each SOURCE_DIR/NAME.cu to OUT_DIR/NAME.fatbin, unless nothing has changed.
# ARCHS lists compute capabilities, as in 80,90. The last also gets PTX, for newer cards.
set -euo pipefail

[ $# -eq 3 ] || { echo "usage: $0 SOURCE_DIR OUT_DIR ARCHS" >&2; exit 2; }
sources=$1 out=$2
IFS=, read -ra archs <<<"$3"
library=$(dirname "${BASH_SOURCE[0]}")/src/main/cuda

flags=(--fatbin -std=c++17 -Werror all-warnings -Xfatbin -compress-all -I "$library")
for arch in "${archs[@]}"; do
  flags+=(-gencode "arch=compute_$arch,code=sm_$arch")
done
flags+=(-gencode "arch=compute_$arch,code=compute_$arch")

stamp=$({
  echo "$3"
  find "$library" "$sources" "${BASH_SOURCE[0]}" -type f -print0 | sort -z | xargs -0 cat
} | cksum)
[ "$(cat "$out/kernels.stamp" 2>/dev/null)" != "$stamp" ] || exit 0

# Kernels from older sources must not meet newer Java.
rm -f "$out"/*.fatbin "$out/kernels.stamp"
if ! command -v nvcc >/dev/null; then
  echo "[WARNING] nvcc is not on the PATH: this build has no kernels, and runs on the CPU only." >&2
  exit 0
fi

mkdir -p "$out"
nvcc --version | sed -n 's/.*release \([0-9]*\.[0-9]*\).*/\1/p' >"$out/nvcc.version"
compilers=()
for source in "$sources"/*.cu; do
  nvcc "${flags[@]}" -o "$out/$(basename "$source" .cu).fatbin" "$source" &
  compilers+=($!)
done
status=0
for compiler in "${compilers[@]}"; do
  wait "$compiler" || status=1
done
[ "$status" -eq 0 ] && echo "$stamp" >"$out/kernels.stamp"
