#!/usr/bin/env bash
# Compiles each SOURCE_DIR/NAME.cu to OUT_DIR/CURVE-NAME.fatbin, unless nothing has changed. A curve
# is a folder of src/main/cuda with a sheet.cuh. All are compiled, unless CURVE names one.
#
# ARCHS says which cards get machine code: compute capabilities as in 80,90, "native" for this
# host's, or "none". Every build also holds PTX, which the driver compiles for the other cards.
set -euo pipefail

# The oldest card that we claim. Its PTX serves every later one.
ptx_arch=75
# A host without a card builds for others, and so for the card that the kernels are tuned on.
usual_arch=90

(($# == 3 || $# == 4)) || { echo "usage: $0 SOURCE_DIR OUT_DIR ARCHS [CURVE]" >&2; exit 2; }
sources=$1 out=$2 request=${3:-native} curves=${4:-*}
library=$(dirname "${BASH_SOURCE[0]}")/src/main/cuda

warn() {
  echo "[WARNING] $*" >&2
}

# Prints the compute capability of each kind of card in this host, as in 86.
host_cards() {
  local listing
  command -v nvidia-smi >/dev/null || return 0
  if listing=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>&1); then
    sed -n 's/^\([0-9]\{1,\}\)\.\([0-9]\)$/\1\2/p' <<<"$listing" | sort -nu
  else
    warn "nvidia-smi failed, so this build is not fitted to this host's cards: ${listing%%$'\n'*}"
  fi
}

# Prints those of the given cards that nvcc can compile for.
known_to_nvcc() {
  local card known
  known=$(nvcc --list-gpu-code)
  for card in "$@"; do
    if grep -qx "sm_$card" <<<"$known"; then
      echo "$card"
    elif ((card > ptx_arch)); then
      warn "nvcc $version does not know this host's sm_$card card: its driver will compile the PTX."
    else
      warn "nvcc $version no longer supports this host's sm_$card card: the kernels will not run on it."
    fi
  done
}

case $request in
  native) mapfile -t archs < <(host_cards) ;;
  none) archs=() ;;
  *) IFS=, read -ra archs <<<"$request" ;;
esac

sum=$(find "$library" "$sources" "${BASH_SOURCE[0]}" -type f -print0 | sort -z | xargs -0 cat | cksum)
version=
if command -v nvcc >/dev/null; then
  version=$(nvcc --version | sed -n 's/.*release \([0-9]*\.[0-9]*\).*/\1/p')
fi
stamp="$sum; $request ${archs[*]}; $version; $curves"
built=$(cat "$out/kernels.stamp" 2>/dev/null) || true
# Other cards, or another nvcc, mean other kernels. Without nvcc, any of the same sources will do.
[[ $built != "$stamp" && (-n $version || $built != "$sum;"*) ]] || exit 0

# Kernels from older sources must not meet newer Java.
rm -f "$out"/*.fatbin "$out/kernels.stamp"
if [[ -z $version ]]; then
  warn "nvcc is not on the PATH: this build has no kernels, and runs on the CPU only."
  exit 0
fi

if [[ $request == native ]]; then
  mapfile -t archs < <(known_to_nvcc "${archs[@]}")
  ((${#archs[@]} > 0)) || archs=("$usual_arch")
fi
echo "[INFO] Compiling kernels: machine code for ${archs[*]:-no card}, and PTX for $ptx_arch and later."

flags=(--fatbin -std=c++17 -Werror all-warnings -Wno-deprecated-gpu-targets -Xfatbin -compress-all)
flags+=(-I "$library" -gencode "arch=compute_$ptx_arch,code=compute_$ptx_arch")
# Machine code is made from that same PTX, so the C++ is compiled once however many cards there are.
for arch in "${archs[@]}"; do
  flags+=(-gencode "arch=compute_$((arch < ptx_arch ? arch : ptx_arch)),code=sm_$arch")
done

mkdir -p "$out"
echo "$version" >"$out/nvcc.version"
for source in "$sources"/*.cu; do
  for sheet in "$library"/$curves/sheet.cuh; do
    folder=$(dirname "$sheet")
    printf '%s\0' -I "$folder" -o "$out/$(basename "$folder")-$(basename "$source" .cu).fatbin" "$source"
  done
done | xargs -0 -n 5 -P "$(nproc)" nvcc "${flags[@]}"
echo "$stamp" >"$out/kernels.stamp"
