/* SPDX-License-Identifier: MIT */
#ifndef SE_DECODE_H
#define SE_DECODE_H

#include "map/document.h"

#define SE_BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

enum se_encoding {
	SE_CSV,
	SE_BASE64,
	SE_ZLIB,
	SE_GZIP,
	SE_ZSTD
};

enum se_encoding se_encoding_of(const struct se_node *data);

/* Reads exactly count cells from the text of a <data> or a <chunk>. */
bool se_cells_decode(const struct se_node *node, enum se_encoding encoding, se_gid *cells,
		     size_t count);

#endif
