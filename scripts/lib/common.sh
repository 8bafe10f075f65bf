# SPDX-License-Identifier: MIT
# shellcheck shell=bash
# Messages and the cache, for every set-up script. Standard output is kept for results.

set -euo pipefail
shopt -s inherit_errexit

SOURCE=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
export SOURCE

say() {
	printf 'spriteengine: %s\n' "$*" >&2
}

die() {
	say "$@"
	exit 1
}

CACHE=$(realpath -m "${SE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/spriteengine}")
if [[ $CACHE == *[[:space:]:]* ]]; then
	# Neither QEMU nor the kernel can be built under such a path.
	CACHE=/var/tmp/spriteengine-$UID
	[[ -e $CACHE ]] || mkdir -m 700 "$CACHE"
	[[ -O $CACHE && ! -L $CACHE ]] || die "$CACHE is not yours: set SE_CACHE to a path without spaces"
fi
mkdir -p "$CACHE/locks" "$CACHE/logs"

# locked NAME COMMAND...: runs the command while no other run holds the lock of this name.
locked() {
	local name=$1
	shift
	(
		if ! flock -n 9; then
			say "waiting for another run to finish with $name"
			flock 9
		fi
		"$@"
	) 9>"$CACHE/locks/${name//\//-}"
}

# cached NAME COMMAND...: prints the folder $CACHE/NAME, which the command fills on first use,
# given the folder as its last argument. A folder that an interruption left is started afresh.
cached() {
	[[ -e $CACHE/$1/.complete ]] || locked "$1" fill_cache "$@" >&2
	echo "$CACHE/$1"
}

fill_cache() {
	local folder=$CACHE/$1
	shift
	[[ ! -e $folder/.complete ]] || return 0
	rm -rf "$folder"
	mkdir -p "$folder"
	"$@" "$folder"
	touch "$folder/.complete"
}

# cached_version KIND VERSION COMMAND...: as `cached KIND/VERSION`, for what is built from the
# checkout. Making a new version drops those that have not been used for two weeks.
cached_version() {
	if [[ -e $CACHE/$1/$2/.complete ]]; then
		touch "$CACHE/$1/$2"
	else
		drop_unused "$1"
	fi
	cached "$1/$2" "${@:3}"
}

drop_unused() {
	[[ ! -d $CACHE/$1 ]] || find "$CACHE/$1" -mindepth 1 -maxdepth 1 -mtime +14 -exec rm -rf {} +
}

# logged NAME COMMAND...: hides the command's output unless it fails.
logged() {
	"${@:2}" >"$CACHE/logs/$1.log" 2>&1 || report_failure "$1"
}

# with_progress NAME NINJA-COMMAND...: as `logged`, with a line for each tenth of a long build.
with_progress() {
	local name=$1 log=$CACHE/logs/$1.log line shown=0
	shift
	NINJA_STATUS='[%f/%t] ' "$@" 2>&1 | tee "$log" | while read -r line; do
		[[ $line =~ ^\[([0-9]+)/([0-9]+)\] ]] || continue
		if ((BASH_REMATCH[2] > 50 && BASH_REMATCH[1] * 10 / BASH_REMATCH[2] > shown)); then
			shown=$((BASH_REMATCH[1] * 10 / BASH_REMATCH[2]))
			say "$name: ${shown}0%"
		fi
	done || report_failure "$name"
}

report_failure() {
	tail -n 40 "$CACHE/logs/$1.log" >&2
	die "$1 failed; its whole output is in $CACHE/logs/$1.log"
}

# digest [FILE...]: a short hash of the files' contents, or of standard input.
# shellcheck disable=SC2120
digest() {
	cat "$@" | sha256sum | cut -c1-12
}
