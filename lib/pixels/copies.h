/* SPDX-License-Identifier: MIT */
/*
 * Copies of a texture that let the card draw a right angle or a whole scale at full speed. Each is
 * made on first use and belongs to the texture. NULL means that a copy is not worth having.
 */
#ifndef SE_COPIES_H
#define SE_COPIES_H

#include "pixels/texture.h"

#define SE_MOST_ZOOM 8

struct se_texture *se_texture_on_its_side(struct se_texture *texture);

/* Has each pixel this many times across and down, and only the texture's own colours. */
struct se_texture *se_texture_zoomed(struct se_texture *texture, int zoom);

#endif
