# SPDX-License-Identifier: MIT
# shellcheck shell=bash
# nextpnr for the ECP5. Debian 12 has none, so Debian 13's is unpacked with the libraries it needs.

fetch_nextpnr() {
	local folder=$1 packages
	archive_update trixie
	say "fetching nextpnr (20 MB)"
	mapfile -t packages < <(archive_apt trixie apt-get install --simulate --no-install-recommends \
		nextpnr-ecp5 | sed -En 's/^Inst ((lib|nextpnr|zlib)[^ ]*).*/\1/p')
	unpack_packages trixie "$folder" "${packages[@]}"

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
	echo "$(cached nextpnr fetch_nextpnr)/nextpnr-ecp5"
}
