/* SPDX-License-Identifier: MIT */
/*
 * The pixels of every image, in one buffer so that any of them can share a pass. A copy on the CPU
 * lets the buffer change size without reading VRAM.
 */
#ifndef SE_STORE_H
#define SE_STORE_H

#include "core/ranges.h"
#include "core/vram.h"

struct se_stale_range {
	struct se_range range;
	uint64_t last_batch;
};

struct se_pixel_store {
	struct se_ranges ranges;
	uint8_t *copy;
	size_t capacity;
	struct se_buffer buffer; /* takes on the copy's capacity when next bound */
	SE_ARRAY(struct se_stale_range) stale;
	size_t zoomed_bytes; /* see copies.h */
};

/* Returns where to write the pixels, good until the next call. Then commit them. */
void *se_store_take(se_engine *se, size_t size, struct se_range *range);
void se_store_commit(se_engine *se, struct se_range range);

/* Give a range that no batch uses, or retire one that some may. An empty one is ignored. */
void se_store_give(se_engine *se, struct se_range *range);
void se_store_retire(se_engine *se, struct se_range *range);

void se_store_collect(se_engine *se);

/* Makes the buffer ready for a batch. */
bool se_store_prepare(se_engine *se);
void se_store_release(se_engine *se);

#endif
