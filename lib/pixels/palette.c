/* SPDX-License-Identifier: MIT */
#include "pixels/image.h"

#include <string.h>

static void destroy_palette(void *asset)
{
	se_palette *palette = asset;

	se_tables_unclaim(palette->asset.se, palette->run);
}

se_palette *se_palette_create(se_engine *se, const se_colour *colours, int count)
{
	se_palette *palette;

	if (!se_usable(se))
		return NULL;
	if (count < 1 || count > SE_MAX_PALETTE) {
		se_fail(se, "se_palette_create: %d colours is not within 1 to %d", count,
			SE_MAX_PALETTE);
		return NULL;
	}
	palette =
		se_asset_create(se, sizeof(*palette) + count * sizeof(se_colour), destroy_palette);
	if (!palette || !se_tables_claim(se, count, &palette->run)) {
		se_asset_release(palette);
		return NULL;
	}
	for (int i = 0; i < count; i++)
		se_palette_set(palette, i, colours ? colours[i] : 0);
	return palette;
}

se_palette *se_palette_from_image(const se_image *image)
{
	const struct se_picture *picture = image ? image->texture->picture : NULL;

	if (!picture || !se_picture_require_indices(picture))
		return NULL;
	return se_palette_create(image->asset.se, picture->palette, picture->palette_size);
}

void se_palette_free(se_palette *palette)
{
	se_asset_release(palette);
}

int se_palette_size(const se_palette *palette)
{
	return palette ? palette->run.count : 0;
}

static bool has_entries(const se_palette *palette, int first, int count, const char *caller)
{
	if (!palette)
		return false;
	if (first >= 0 && count >= 0 && count <= palette->run.count - first)
		return true;
	return se_fail(palette->asset.se, "%s: %d from entry %d are not in a palette of %d", caller,
		       count, first, palette->run.count);
}

se_colour se_palette_get(const se_palette *palette, int index)
{
	return has_entries(palette, index, 1, __func__) ? palette->colours[index] : 0;
}

void se_palette_set(se_palette *palette, int index, se_colour colour)
{
	if (!has_entries(palette, index, 1, __func__))
		return;
	palette->colours[index] = colour;
	se_tables_set(palette->asset.se, palette->run.table, palette->run.base + index,
		      se_premultiply(colour));
}

void se_palette_cycle(se_palette *palette, int first, int count, int steps)
{
	se_colour before[SE_MAX_PALETTE];

	if (!has_entries(palette, first, count, __func__) || !count)
		return;
	memcpy(before, &palette->colours[first], count * sizeof(se_colour));
	for (int i = 0; i < count; i++)
		se_palette_set(palette, first + (i + steps % count + count) % count, before[i]);
}
