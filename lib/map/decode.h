/* SPDX-License-Identifier: MIT */
#ifndef SE_DECODE_H
#define SE_DECODE_H

#include "map/document.h"

/* Reads exactly count cells from the text of a node: data itself, or one of its chunks. */
bool se_cells_decode(const struct se_node *data, const struct se_node *node, se_gid *cells,
		     size_t count);

#endif
