/* SPDX-License-Identifier: MIT */
#include "core/engine.h"

#include <stdlib.h>

void *se_asset_create(se_engine *se, size_t size, void (*destroy)(void *asset))
{
	struct se_asset *asset = se_usable(se) ? se_allocate(se, 1, size) : NULL;

	if (!asset)
		return NULL;
	*asset = (struct se_asset){ .se = se, .destroy = destroy, .references = 1 };
	LIST_INSERT_HEAD(&se->assets.live, asset, link);
	return asset;
}

void *se_asset_hold(const void *held)
{
	struct se_asset *asset = (struct se_asset *)held;

	if (asset && !asset->references++) {
		LIST_REMOVE(asset, link);
		LIST_INSERT_HEAD(&asset->se->assets.live, asset, link);
	}
	return asset;
}

void se_asset_release(const void *held)
{
	struct se_asset *asset = (struct se_asset *)held;
	se_engine *se;

	if (!asset || asset->se->assets.closing)
		return;
	se = asset->se;

	/* A holder that is being destroyed has not been drawn since it retired. */
	if (!se->assets.collecting)
		asset->last_batch = se_last_batch(se);
	if (--asset->references)
		return;

	LIST_REMOVE(asset, link);
	LIST_INSERT_HEAD(&se->assets.retired, asset, link);
	if (asset->last_batch <= se->jobs.finished_batch)
		se_assets_collect(se);
}

void se_assets_collect(se_engine *se)
{
	struct se_assets *assets = &se->assets;
	bool progress = true;

	if (assets->collecting)
		return;
	assets->collecting = true;
	/* Destroying an asset can retire others, which go in behind the walk. */
	while (progress) {
		struct se_asset *next = LIST_FIRST(&assets->retired);

		progress = false;
		while (next) {
			struct se_asset *asset = next;

			next = LIST_NEXT(asset, link);
			if (asset->last_batch > se->jobs.finished_batch)
				continue;
			LIST_REMOVE(asset, link);
			asset->destroy(asset);
			free(asset);
			progress = true;
		}
	}
	assets->collecting = false;
}

void se_assets_destroy_all(se_engine *se)
{
	struct se_asset *lists[] = { LIST_FIRST(&se->assets.live),
				     LIST_FIRST(&se->assets.retired) };

	/* Assets refer to each other in any order, so none is freed until all are destroyed. */
	se->assets.closing = true;
	for (size_t i = 0; i < SE_COUNT_OF(lists); i++)
		for (struct se_asset *asset = lists[i]; asset; asset = LIST_NEXT(asset, link))
			asset->destroy(asset);
	for (size_t i = 0; i < SE_COUNT_OF(lists); i++) {
		while (lists[i]) {
			struct se_asset *asset = lists[i];

			lists[i] = LIST_NEXT(asset, link);
			free(asset);
		}
	}
}
