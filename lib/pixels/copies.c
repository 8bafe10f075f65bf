/* SPDX-License-Identifier: MIT */
#include "pixels/copies.h"

#include <stdlib.h>

/* Making a larger copy would hold up the frame that first needs it. */
#define MOST_PIXELS (256 * 256)

/* Zoomed copies take at most one part in this many of VRAM. */
#define ZOOMED_SHARE 16

/* A copy must never be what a game runs out of VRAM for. */
static bool can_copy(const struct se_texture *texture, int zoom)
{
	const se_engine *se = texture->asset.se;

	return (int64_t)texture->whole.width * texture->whole.height * zoom * zoom <= MOST_PIXELS &&
	       MAX(texture->whole.width, texture->whole.height) * zoom <=
		       DRM_SPRITEENGINE_MAX_SPRITE &&
	       se->vram_used < se->device->card.vram_size / 2;
}

struct se_texture *se_texture_on_its_side(struct se_texture *texture)
{
	if (!se_picture_is_settled(texture->picture))
		return NULL;
	if (!texture->on_its_side && can_copy(texture, 1))
		texture->on_its_side = se_texture_get(texture->picture, texture->part, true);
	return texture->on_its_side;
}

/* Indices stay indices, so that the copy takes the same palettes. */
static struct se_picture *zoom_picture(const struct se_texture *texture, int zoom)
{
	const struct se_picture *from = texture->picture;
	int width = texture->part.width * zoom, height = texture->part.height * zoom;
	se_colour *colours =
		se_allocate(texture->asset.se, (size_t)width * height, sizeof(*colours));
	uint8_t *indices = (uint8_t *)colours;
	struct se_picture *picture;

	if (!colours)
		return NULL;
	for (int y = 0; y < height; y++) {
		size_t row = (size_t)(texture->part.y + y / zoom) * from->width + texture->part.x;

		for (int x = 0; x < width; x++) {
			if (from->palette_size)
				indices[y * width + x] = from->indices[row + x / zoom];
			else
				colours[y * width + x] = from->colours[row + x / zoom];
		}
	}
	picture = se_picture_create(texture->asset.se,
				    from->palette_size
					    ? (se_pixels){ width, height, NULL, indices,
							   from->palette, from->palette_size }
					    : (se_pixels){ width, height, .colours = colours });
	free(colours);
	return picture;
}

struct se_texture *se_texture_zoomed(struct se_texture *texture, int zoom)
{
	se_engine *se = texture->asset.se;
	struct se_texture **copy = &texture->zoomed;
	struct se_picture *picture;

	if (!se_picture_is_settled(texture->picture))
		return NULL;
	while (*copy && (*copy)->zoom != zoom)
		copy = &(*copy)->zoomed;
	if (*copy || !can_copy(texture, zoom) ||
	    se->store.zoomed_bytes >= se->device->card.vram_size / ZOOMED_SHARE)
		return *copy;

	picture = zoom_picture(texture, zoom);
	if (picture)
		*copy = se_texture_get(picture, (se_rect){ 0, 0, picture->width, picture->height },
				       false);
	se_asset_release(picture);
	if (*copy) {
		(*copy)->zoom = zoom;
		se->store.zoomed_bytes += (*copy)->pixels.size;
	}
	return *copy;
}
