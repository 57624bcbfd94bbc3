#!/usr/bin/env bash
# Usage: .ci/python.sh PYTHON...
#
# After `mvn -Ppython package`, installs the wheel for each of these Pythons, which must have PySpark
# and pytest, and tests it outside the checkout. They run side by side.
set -euo pipefail
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
: "${1:?Usage: $0 PYTHON...}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
wheels=("$project"/spark-job/target/zkspark-*.whl)

test_with() {
  cd "$(mktemp -d -p "$scratch")"
  "$1" -m venv --system-site-packages --without-pip venv
  venv/bin/python -m pip install --quiet --no-index --root-user-action ignore "${wheels[@]}"
  # A job that cannot be cancelled would otherwise hold the run for ever.
  timeout 20m venv/bin/python -B -m pytest -p no:cacheprovider --quiet --basetemp temp \
    "$project/spark-job/src/test/python"
}

jobs=()
for python; do
  test_with "$python" >"$scratch/${#jobs[@]}.log" 2>&1 &
  jobs+=($!)
done

status=0
for i in "${!jobs[@]}"; do
  wait "${jobs[i]}" || status=1
  cat "$scratch/$i.log"
done
exit "$status"
