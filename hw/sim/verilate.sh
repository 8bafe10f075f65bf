#!/bin/sh
# SPDX-License-Identifier: MIT
# Runs Verilator and gathers its output, whose file names vary, into three that meson can name.
# Usage: verilate.sh FOLDER CLASS VERILATOR ARGUMENT...
set -eu
folder=$1
class=$2
shift 2

rm -rf "${folder:?}/$class.dir"
"$@" --cc --prefix "$class" --Mdir "$folder/$class.dir"
cd "$folder"

# The lanes' RAMs are a whole number of pages each, so without a gap they would evict each other
# from the CPU's cache. Wide values are moved as vectors, which should not straddle its lines.
sed -Ei -e 's/^ *VlUnpacked<.*, [0-9]{3,}> (\w+);/alignas(64) & char \1_gap[64];/' \
	-e 's/^ *VlWide<([89]|[0-9]{2,})>/alignas(32) &/' "$class.dir/${class}___024root.h"

# Code that runs once is compiled apart, without optimisation.
for file in "$class.dir"/*.cpp; do
	case $file in
	*__Slow.cpp | *__Syms.cpp) echo "#include \"$file\"" >&3 ;;
	*) echo "#include \"$file\"" ;;
	esac
done >"${class}_fast.cpp" 3>"${class}_slow.cpp"

cat >"$class.h" <<END
#include "$class.dir/$class.h"
#include "$class.dir/${class}__Syms.h"
using VerilatedTop = $class;
void ${class}___024root___eval(${class}___024root *root);
#define VERILATED_EVAL ${class}___024root___eval
#define VERILATED_NAME "$class"
END
