# SPDX-License-Identifier: MIT
# shellcheck shell=bash
# Tools that Debian lacks or has too old, from conda-forge through the user's own conda client.

create_conda_prefix() {
	say "fetching $2 from conda-forge"
	CONDA_PKGS_DIRS=$CACHE/conda-packages logged conda "$1" create --yes --override-channels \
		--channel conda-forge --prefix "$3/prefix" "$2"
}

# setup_conda PACKAGE[=VERSION]: prints the folder that holds the package's programs. Without a
# client, that is the folder of a program of the same name on PATH.
setup_conda() {
	local name=conda/${1//=/-} client folder program
	client=$(type -P micromamba || type -P mamba || type -P conda) || true
	if [[ -n $client || -e $CACHE/$name/.complete ]]; then
		folder=$(cached "$name" create_conda_prefix "$client" "$1")
		echo "$folder/prefix/bin"
	elif program=$(type -P "${1%%=*}"); then
		dirname "$program"
	else
		die "this needs $1, which Debian 12 lacks: put it on PATH, or install micromamba," \
			"mamba or conda so that it can be fetched from conda-forge"
	fi
}
