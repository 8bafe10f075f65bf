/* SPDX-License-Identifier: MIT */
/*
 * The lifetime of everything that a game can free. An asset counts its references, outlives the
 * last one until the card has finished with it, and goes at se_close() whatever holds it.
 */
#ifndef SE_ASSET_H
#define SE_ASSET_H

#include <spriteengine.h>
#include <sys/queue.h>

/* The first member of every asset. */
struct se_asset {
	se_engine *se;
	LIST_ENTRY(se_asset) link;
	void (*destroy)(void *asset);
	uint64_t last_batch; /* no later batch uses it */
	size_t references;
};

struct se_assets {
	LIST_HEAD(, se_asset) live, retired;
	bool collecting, closing;
};

/*
 * Returns a zeroed asset with one reference, or NULL if the engine is NULL or has failed.
 * destroy frees what the asset owns, but not the asset, and copes with one that is half built.
 */
void *se_asset_create(se_engine *se, size_t size, void (*destroy)(void *asset));

/* Both accept NULL. The first returns its argument, and can revive an asset that is retired. */
void *se_asset_hold(const void *asset);
void se_asset_release(const void *asset);

/* Destroys the retired assets that the card has finished with. */
void se_assets_collect(se_engine *se);
void se_assets_destroy_all(se_engine *se);

#endif
