# SPDX-License-Identifier: MIT
# shellcheck shell=bash
# The guest's kernel: Debian's 6.12, unpacked into the cache. A kernel folder holds `vmlinuz`,
# `build` (the tree that modules build against) and, unless all is built in, `lib/modules`.

# linux_dependencies SUITE PACKAGE...: the kernel packages that these need directly.
linux_dependencies() {
	archive_apt "$1" apt-cache depends "${@:2}" |
		sed -En 's/^ *\|?Depends: (linux-(image|headers|kbuild)-[^ ]*)$/\1/p' |
		grep -v -- -unsigned
}

fetch_kernel() {
	local folder=$1 suite=$CODENAME flavour=amd64 packages release
	[[ -n $CODENAME ]] ||
		die "this is not Debian: set SE_KERNEL to a kernel folder (see docs/guest.md)"
	if [[ $CODENAME == bookworm && -n $(host_mirror bookworm-security) ]]; then
		suite=bookworm-security flavour=6.12-amd64
	elif [[ $CODENAME == bookworm ]]; then
		suite=bookworm-backports
	fi

	archive_update "$suite"
	say "fetching the guest's kernel (120 MB)"
	mapfile -t packages < <(linux_dependencies "$suite" linux-{image,headers}-"$flavour")
	mapfile -t packages < <({
		printf '%s\n' "${packages[@]}"
		linux_dependencies "$suite" "${packages[@]}"
	} | sort -u)
	unpack_packages "$suite" "$folder" "${packages[@]}"

	cd "$folder" || return
	[[ -e lib ]] || ln -s usr/lib lib
	release=$(basename lib/modules/*)
	ln -s "boot/vmlinuz-$release" vmlinuz
	ln -s "usr/src/linux-headers-$release" build
	sed -i "s,/usr/src/,$folder/usr/src/," build/Makefile
	# Type information for modules would need pahole and the kernel's own vmlinux.
	sed -i /^CONFIG_DEBUG_INFO_BTF/d build/include/config/auto.conf
	PATH=$PATH:/usr/sbin:/sbin depmod -b "$folder" "$release"
}

setup_kernel() {
	if [[ -n ${SE_KERNEL:-} ]]; then
		realpath -e "$SE_KERNEL"
	else
		cached kernel fetch_kernel
	fi
}
