/* SPDX-License-Identifier: MIT */
#ifndef SE_FONT_H
#define SE_FONT_H

#include "pixels/image.h"

struct se_glyph {
	uint32_t code;
	int x, y; /* from the pen, which is at the top of the line */
	int advance;
	se_image *image; /* NULL for a space */
};

struct se_kerning {
	uint32_t first, second;
	int amount;
};

struct se_font {
	struct se_asset asset;
	int line_height;
	SE_ARRAY(struct se_glyph) glyphs;
	SE_ARRAY(struct se_kerning) kernings;
};

/* Make one, add to it, and then finish it. An empty part has no image. */
se_font *se_font_create(se_engine *se);
bool se_font_add_glyph(se_font *font, struct se_glyph glyph, struct se_picture *page, se_rect part);
void se_font_finish(se_font *font);

/* NULL if the font lacks it. */
const struct se_glyph *se_font_glyph(const se_font *font, uint32_t code);
int se_font_kerning(const se_font *font, uint32_t first, uint32_t second);

/* Made on first use, and owned by the engine. */
const se_font *se_builtin_font(se_engine *se);

#endif
