/* SPDX-License-Identifier: MIT */
#include "pixels/texture.h"

#include <search.h>
#include <string.h>

/* How to visit a texture's pixels in its picture. */
struct walk {
	size_t first, across, down;
	int width, height;
};

static struct walk walk_of(const struct se_texture *texture)
{
	size_t stride = texture->picture->width;
	se_rect part = texture->part;
	size_t first = part.y * stride + part.x;

	if (texture->transposed)
		return (struct walk){ first, stride, 1, part.height, part.width };
	return (struct walk){ first, 1, stride, part.width, part.height };
}

/* Returns the highest pixel written. */
static int write_i8(uint8_t *out, const uint8_t *indices, struct walk walk, const uint8_t *mapping)
{
	uint8_t highest = 0;

	for (int y = 0; y < walk.height; y++) {
		const uint8_t *row = indices + walk.first + y * walk.down;

		for (int x = 0; x < walk.width; x++) {
			uint8_t pixel =
				mapping ? mapping[row[x * walk.across]] : row[x * walk.across];

			*out++ = pixel;
			highest = MAX(highest, pixel);
		}
	}
	return highest;
}

static void write_through_palette(uint32_t *out, const struct se_picture *picture, struct walk walk)
{
	uint32_t palette[256];

	for (int i = 0; i < picture->palette_size; i++)
		palette[i] = se_premultiply(picture->palette[i]);
	for (int y = 0; y < walk.height; y++) {
		const uint8_t *row = picture->indices + walk.first + y * walk.down;

		for (int x = 0; x < walk.width; x++)
			*out++ = palette[row[x * walk.across]];
	}
}

/* Gathers each row first, so that premultiplying it is a plain loop over its pixels. */
static void write_argb(uint32_t *out, const se_colour *colours, struct walk walk)
{
	for (int y = 0; y < walk.height; y++, out += walk.width) {
		const se_colour *row = colours + walk.first + y * walk.down;

		if (walk.across > 1) {
			for (int x = 0; x < walk.width; x++)
				out[x] = row[x * walk.across];
			row = out;
		}
		se_premultiply_row(out, row, walk.width);
	}
}

static bool store_pixels(struct se_texture *texture)
{
	const struct se_picture *picture = texture->picture;
	se_engine *se = texture->asset.se;
	struct walk walk = walk_of(texture);
	bool i8 = picture->merged.count && !picture->updated;
	size_t pitch = (size_t)walk.width * (i8 ? 1 : 4);
	struct se_range range;
	void *out = se_store_take(se, pitch * walk.height, &range);

	if (!out)
		return se_fail_within(se, "%s", se_picture_name(picture));
	if (i8)
		write_i8(out, picture->indices, walk, picture->stored_as);
	else if (picture->palette_size)
		write_through_palette(out, picture, walk);
	else
		write_argb(out, picture->colours, walk);
	se_store_commit(se, range);

	se_store_retire(se, &texture->pixels);
	se_store_retire(se, &texture->indices);
	se_asset_release(texture->mask);
	texture->mask = NULL;
	texture->pixels = range;
	texture->source = (struct drm_spriteengine_source){
		.offset = range.start,
		.pitch = pitch,
		.format = i8 ? (uint32_t)picture->merged.base : DRM_SPRITEENGINE_SOURCE_ARGB,
	};
	se_texture_find_ink(texture);
	return true;
}

static bool store_indices(struct se_texture *texture)
{
	se_engine *se = texture->asset.se;
	struct walk walk = walk_of(texture);
	uint8_t *out;

	if (!se_picture_require_indices(texture->picture))
		return false;
	out = se_store_take(se, (size_t)walk.width * walk.height, &texture->indices);
	if (!out)
		return false;
	texture->highest_index = write_i8(out, texture->picture->indices, walk, NULL);
	se_store_commit(se, texture->indices);
	return true;
}

bool se_texture_recoloured(struct se_texture *texture, const se_palette *palette, int colour_base,
			   struct drm_spriteengine_source *source)
{
	if (!texture->indices.size && !store_indices(texture))
		return false;
	if (colour_base < 0 || colour_base >= palette->run.count - texture->highest_index)
		return se_fail(texture->asset.se,
			       "%s: its colour %d from base %d is not in a palette of %d",
			       se_picture_name(texture->picture), texture->highest_index,
			       colour_base, palette->run.count);
	*source = (struct drm_spriteengine_source){
		.offset = texture->indices.start,
		.pitch = walk_of(texture).width,
		.format = palette->run.base + colour_base,
	};
	return true;
}

static int compare_textures(const void *first, const void *second)
{
	const struct se_texture *a = first, *b = second;

	if (a->transposed != b->transposed)
		return a->transposed - b->transposed;
	return memcmp(&a->part, &b->part, sizeof(a->part));
}

static void forget_texture(struct se_texture *texture)
{
	if (texture->picture)
		tdelete(texture, &texture->picture->textures, compare_textures);
	se_asset_release(texture->picture);
	texture->picture = NULL;
}

static void destroy_texture(void *asset)
{
	struct se_texture *texture = asset;

	if (texture->zoom)
		texture->asset.se->store.zoomed_bytes -= texture->pixels.size;
	se_store_give(texture->asset.se, &texture->pixels);
	se_store_give(texture->asset.se, &texture->indices);
	se_asset_release(texture->on_its_side);
	se_asset_release(texture->zoomed);
	se_asset_release(texture->mask);
	forget_texture(texture);
}

static bool place_texture(struct se_texture *texture)
{
	const struct se_surface *canvas = &texture->picture->canvas;

	if (!canvas->buffer.handle)
		return store_pixels(texture);
	texture->source = (struct drm_spriteengine_source){
		.offset = texture->part.y * canvas->pitch + texture->part.x * 4,
		.pitch = canvas->pitch,
		.format = DRM_SPRITEENGINE_SOURCE_ARGB,
	};
	se_texture_find_ink(texture);
	return true;
}

struct se_texture *se_texture_get(struct se_picture *picture, se_rect part, bool transposed)
{
	se_engine *se = picture->asset.se;
	struct se_texture wanted = { .part = part, .transposed = transposed }, *texture;
	void *const *known = (void *const *)tfind(&wanted, &picture->textures, compare_textures);

	if (known)
		return se_asset_hold(*known);
	texture = se_asset_create(se, sizeof(*texture), destroy_texture);
	if (!texture)
		return NULL;
	texture->picture = se_asset_hold(picture);
	texture->part = part;
	texture->transposed = transposed;
	if (place_texture(texture) &&
	    (tsearch(texture, &picture->textures, compare_textures) || se_fail_memory(se)))
		return texture;
	forget_texture(texture);
	se_asset_release(texture);
	return NULL;
}

static void refresh_node(const void *node, VISIT visit, int depth)
{
	(void)depth;
	if (visit == postorder || visit == leaf)
		store_pixels(*(struct se_texture *const *)node);
}

void se_textures_refresh(struct se_picture *picture)
{
	struct se_assets *assets = &picture->asset.se->assets;

	/* Making room may collect assets, which must not change the tree under the walk. */
	assets->collecting = true;
	twalk(picture->textures, refresh_node);
	assets->collecting = false;
}
