#!/usr/bin/env bash
# Draws the rate of each `bench` report against its size, as SVG on standard output.
# Usage: draw-chart.sh TITLE LABEL REPORT [LABEL REPORT]...        Needs jq and gnuplot.
set -euo pipefail

if (($# < 3 || $# % 2 == 0)); then
  echo "usage: $0 TITLE LABEL REPORT [LABEL REPORT]..." >&2
  exit 2
fi
export CHART_TITLE=$1
shift

data=$(mktemp)
trap 'rm -f "$data"' EXIT
series=$(($# / 2))
while (($# > 0)); do
  # A heading, a line for each size, and the two blank lines that end a series.
  jq -r --arg name "$1" \
    '($name | tojson), (.results[] | "\(.log_size) \(pow(2; .log_size) / .median_ms / 1000)"), "", ""' \
    "$2" >>"$data"
  shift 2
done

gnuplot <<PLOT
set terminal svg size 720,420 font "sans-serif,13" background "white"
set title system('printf %s "\$CHART_TITLE"') noenhanced
set xlabel "rows"
set ylabel "million rows a second"
set format x "2^{%.0f}"
set xtics 2 nomirror
set ytics nomirror
set yrange [0:]
set border 3
set grid ytics
set key top left reverse Left noenhanced
plot for [i=0:$series-1] "$data" index i using 1:2 with linespoints linewidth 2 pointtype 7 title columnheader(1)
PLOT
