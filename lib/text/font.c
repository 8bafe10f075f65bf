/* SPDX-License-Identifier: MIT */
#include "text/font.h"

#include <stdlib.h>

static void destroy_font(void *asset)
{
	se_font *font = asset;

	for (size_t i = 0; i < font->glyphs.count; i++)
		se_image_free(font->glyphs.items[i].image);
	free(font->glyphs.items);
	free(font->kernings.items);
}

se_font *se_font_create(se_engine *se)
{
	return se_asset_create(se, sizeof(se_font), destroy_font);
}

void se_font_free(se_font *font)
{
	se_asset_release(font);
}

bool se_font_add_glyph(se_font *font, struct se_glyph glyph, struct se_picture *page, se_rect part)
{
	if (!SE_ARRAY_RESERVE(font->glyphs, font->glyphs.count + 1))
		return se_fail_memory(font->asset.se);
	if (part.width && part.height) {
		glyph.image = se_image_cut(page, part);
		if (!glyph.image)
			return false;
	}
	font->glyphs.items[font->glyphs.count++] = glyph;
	return true;
}

static int compare_codes(uint32_t a, uint32_t b)
{
	return (a > b) - (a < b);
}

static int compare_glyphs(const void *a, const void *b)
{
	return compare_codes(((const struct se_glyph *)a)->code,
			     ((const struct se_glyph *)b)->code);
}

static int compare_kernings(const void *first, const void *second)
{
	const struct se_kerning *a = first, *b = second;

	return a->first != b->first ? compare_codes(a->first, b->first)
				    : compare_codes(a->second, b->second);
}

void se_font_finish(se_font *font)
{
	qsort(font->glyphs.items, font->glyphs.count, sizeof(struct se_glyph), compare_glyphs);
	if (font->kernings.count)
		qsort(font->kernings.items, font->kernings.count, sizeof(struct se_kerning),
		      compare_kernings);
}

const struct se_glyph *se_font_glyph(const se_font *font, uint32_t code)
{
	const struct se_glyph *glyphs = font->glyphs.items;
	uint32_t guess = code - glyphs[0].code; /* most fonts open with all of ASCII */

	if (guess < font->glyphs.count && glyphs[guess].code == code)
		return &glyphs[guess];
	return bsearch(&(struct se_glyph){ .code = code }, glyphs, font->glyphs.count,
		       sizeof(*glyphs), compare_glyphs);
}

int se_font_kerning(const se_font *font, uint32_t first, uint32_t second)
{
	const struct se_kerning *kerning;

	if (!font->kernings.count)
		return 0;
	kerning = bsearch(&(struct se_kerning){ first, second, 0 }, font->kernings.items,
			  font->kernings.count, sizeof(*kerning), compare_kernings);
	return kerning ? kerning->amount : 0;
}
