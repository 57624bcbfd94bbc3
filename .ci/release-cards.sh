#!/usr/bin/env bash
# Prints the compute capabilities for which a release has machine code, as in 80,90.
set -euo pipefail
pom=$(dirname "${BASH_SOURCE[0]}")/../pom.xml
cards=$(sed -n '/<id>release</,/<\/profile>/s/.*<cuda.archs>\(.*\)<.*/\1/p' "$pom")
echo "${cards:?the release profile of pom.xml names no cards}"
