# SPDX-License-Identifier: MIT
# shellcheck shell=bash
# nextpnr for the ECP5, unpacked from Debian 14 with the libraries it needs. Debian 12 has none, and
# the static placer of Debian 13's does not meet the clock.

fetch_nextpnr() {
	local folder=$1 packages
	archive_update forky
	say "fetching nextpnr (20 MB)"
	mapfile -t packages < <(archive_apt forky apt-get install --simulate --no-install-recommends \
		nextpnr-ecp5 | sed -En 's/^Inst ((lib|nextpnr|zlib)[^ ]*).*/\1/p')
	unpack_packages forky "$folder" "${packages[@]}"

	# It has no option for the device database's folder, so point it at one beside itself.
	sed -i 's,/usr/share/nextpnr,/proc/self/fd/9/./,' "$folder/usr/bin/nextpnr-ecp5"
	cat >"$folder/nextpnr-ecp5" <<-'END'
		#!/bin/sh
		usr=$(dirname "$0")/usr
		lib=$usr/lib/$(uname -m)-linux-gnu
		PYTHONHOME=$usr exec "$lib"/ld-linux*.so.* --library-path "$lib" \
			"$usr/bin/nextpnr-ecp5" "$@" 9<"$usr/share/nextpnr"
	END
	chmod +x "$folder/nextpnr-ecp5"
}

setup_nextpnr() {
	echo "$(cached nextpnr-forky fetch_nextpnr)/nextpnr-ecp5"
}
