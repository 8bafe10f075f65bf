/* SPDX-License-Identifier: MIT */
/* A texture is part of a picture, in VRAM with its rows together. Equal parts are shared. */
#ifndef SE_TEXTURE_H
#define SE_TEXTURE_H

#include "pixels/picture.h"

/* A rectangle of a texture, ready for a record. */
struct se_cutout {
	struct drm_spriteengine_source source;
	uint16_t width, height;
	uint16_t left[2], top[2]; /* in the texture; then once that is flipped */
	uint32_t cost; /* see draw/cost.h */
	int32_t radius; /* in 16.16: all that is further from its middle is transparent */
};

enum se_opacity {
	SE_OPACITY_UNKNOWN,
	SE_OPACITY_PARTIAL,
	SE_OPACITY_FULL,
};

struct se_texture {
	struct se_asset asset;
	struct drm_spriteengine_source source; /* in its own colours */
	struct se_cutout whole, ink; /* in those colours, all is transparent outside the ink */
	enum se_opacity opacity;
	struct se_picture *picture;
	se_rect part;
	bool transposed;
	struct se_range pixels;

	/* The picture's own indices, stored once a palette is used. */
	struct se_range indices;
	int highest_index;

	/* References, once it has been drawn so; see copies.h. Each zoomed copy holds the next. */
	struct se_texture *on_its_side, *zoomed;
	int zoom; /* of such a copy */
	const struct se_mask *mask; /* a reference, once it has been in a collision test */
};

/* Returns a reference. The part lies inside the picture and is not empty. */
struct se_texture *se_texture_get(struct se_picture *picture, se_rect part, bool transposed);

/* The source that colours it from a palette, with this entry standing for its colour 0. */
bool se_texture_recoloured(struct se_texture *texture, const se_palette *palette, int colour_base,
			   struct drm_spriteengine_source *source);

/* Call when its pixels or its source have changed. */
void se_texture_find_ink(struct se_texture *texture);
bool se_texture_is_opaque(struct se_texture *texture);

/* Stores a picture's textures again, after an update. */
void se_textures_refresh(struct se_picture *picture);

#endif
