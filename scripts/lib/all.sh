# SPDX-License-Identifier: MIT
# shellcheck shell=bash source-path=SCRIPTDIR
# Every set-up function. A script sources this file.

. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
. "$SOURCE/scripts/lib/debian.sh"
. "$SOURCE/scripts/lib/conda.sh"
. "$SOURCE/scripts/lib/kernel.sh"
. "$SOURCE/scripts/lib/nextpnr.sh"
. "$SOURCE/scripts/lib/qemu.sh"
. "$SOURCE/scripts/lib/guest.sh"
