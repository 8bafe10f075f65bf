/* SPDX-License-Identifier: MIT */
/* A texture is part of a picture, in VRAM with its rows together. Equal parts are shared. */
#ifndef SE_TEXTURE_H
#define SE_TEXTURE_H

#include "pixels/picture.h"

struct se_texture {
	struct se_asset asset;
	struct drm_spriteengine_source source; /* in its own colours */
	struct se_picture *picture;
	se_rect part;
	bool transposed;
	struct se_range pixels;

	/* The picture's own indices, stored once a palette is used. */
	struct se_range indices;
	int highest_index;

	const struct se_mask *mask; /* a reference, once it has been in a collision test */
};

/* Returns a reference. The part lies inside the picture and is not empty. */
struct se_texture *se_texture_get(struct se_picture *picture, se_rect part, bool transposed);

/* The source that colours it from a palette, with this entry standing for its colour 0. */
bool se_texture_recoloured(struct se_texture *texture, const se_palette *palette, int colour_base,
			   struct drm_spriteengine_source *source);

/* Stores a picture's textures again, after an update. */
void se_textures_refresh(struct se_picture *picture);

static inline uint32_t se_source_pixel_bytes(struct drm_spriteengine_source source)
{
	return source.format & DRM_SPRITEENGINE_SOURCE_ARGB ? 4 : 1;
}

#endif
