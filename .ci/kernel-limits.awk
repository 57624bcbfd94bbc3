# Reads one module's PTX, and then what ptxas reported of it for each card. Prints the most that its
# kernels use on each card, and fails if one of them cannot be launched there.

BEGIN {
  # NVIDIA's limits for a block are the same on every card from 7.5 to 12.0.
  MOST_THREADS = 1024
  MOST_REGISTERS = 65536
  # Some cards have more, but only as dynamic memory, which the host would have to ask for.
  MOST_SHARED_BYTES = 49152
}

function refuse(what, why) {
  print module ": " what " " why > "/dev/stderr"
  failed = 1
}

function limit(what, used, most, unit) {
  if (used > most) refuse(what, "takes " used " " unit ", and a block may have " most)
}

function round_up(number, step) {
  return int((number + step - 1) / step) * step
}

# The number before these words on this line, or 0.
function figure(words) {
  return match($0, "[0-9]+ " words) ? substr($0, RSTART, RLENGTH) + 0 : 0
}

function keep_largest(table, key, value) {
  if (value > table[key]) table[key] = value
}

/^\.extern \.shared/ {
  refuse("a kernel", "has dynamic shared memory, but Stream.launchGrid gives it none")
}

/^\.visible \.entry/ {
  kernel = $3
  sub(/\(.*/, "", kernel)
  threads[kernel] = 0
  declared++
}

$1 == ".maxntid" { threads[kernel] = $2 * (NF > 2 ? $3 * $4 : 1) }

/Compiling entry function/ {
  split($0, quoted, "'")
  kernel = quoted[2]
  card = quoted[4]
}

/: Used [0-9]+ registers/ {
  what = kernel " on " card
  size = threads[kernel]
  if (size == 0) refuse(what, "has no launch bounds, from which the host takes its block size")
  # A warp gets registers 8 a thread at a time, from one of a multiprocessor's 4 equal parts.
  registers = round_up(figure("registers"), 8) * round_up(size, 4 * 32)
  shared = figure("bytes smem")
  limit(what, size, MOST_THREADS, "threads")
  limit(what, registers, MOST_REGISTERS, "registers")
  limit(what, shared, MOST_SHARED_BYTES, "bytes of shared memory")
  keep_largest(most_threads, card, size)
  keep_largest(most_registers, card, registers)
  keep_largest(most_shared, card, shared)
  measured[card]++
}

END {
  count = split(archs, cards, ",")
  for (i = 1; i <= count; i++) {
    card = "sm_" cards[i]
    if (measured[card] == 0 || measured[card] != declared) {
      refuse(card, "has figures for " measured[card] + 0 " of " declared + 0 " kernels")
    }
    printf "%-20s %-6s %2d kernels; a block takes at most %4d threads, %5d registers, %5d shared bytes\n",
      module, card, measured[card], most_threads[card], most_registers[card], most_shared[card]
  }
  exit failed
}
