#!/usr/bin/env bash
# Tells Spark which GPUs this host has, by UUID: unlike an ordinal, a UUID means the same card in
# every process.
#
# CUDA_VISIBLE_DEVICES narrows the list, and as in CUDA its first entry that names no card ends it.
# Its ordinals are read in PCI order, so on a host with unlike cards set CUDA_DEVICE_ORDER=PCI_BUS_ID.
set -eo pipefail

listing=$(nvidia-smi --query-gpu=uuid --format=csv,noheader) || {
  echo "nvidia-smi found no GPU. $listing" >&2
  exit 1
}
read -r -a cards <<<"${listing//$'\n'/ }"

# Prints the UUID that an entry of CUDA_VISIBLE_DEVICES stands for, if there is exactly one.
resolve() {
  local card matches=()
  if [[ $1 =~ ^[0-9]+$ ]]; then
    matches=("${cards[10#$1]}")
  elif [[ $1 == MIG-* ]]; then
    matches=("$1")
  elif [[ $1 == GPU-* ]]; then
    for card in "${cards[@]}"; do
      [[ $card != "$1"* ]] || matches+=("$card")
    done
  fi
  ((${#matches[@]} != 1)) || echo "${matches[0]}"
}

IFS=', ' read -r -a entries <<<"${CUDA_VISIBLE_DEVICES-${cards[*]}}"
addresses=
for entry in "${entries[@]}"; do
  uuid=$(resolve "$entry")
  [[ -n $uuid ]] || break
  addresses+="${addresses:+, }\"$uuid\""
done

echo "{\"name\": \"gpu\", \"addresses\": [$addresses]}"
