/* SPDX-License-Identifier: MIT */
/* Makes the built-in font from its shapes. */
#include "text/font.h"

#include "text/builtin_glyphs.h"

#define ADVANCE 6
#define LINE_HEIGHT 10

/* A cell has room above its shape for a capital's accent, which reaches into the line above. */
#define HEADROOM 2
#define CELL_HEIGHT (HEADROOM + SHAPE_HEIGHT)
#define BASELINE (HEADROOM + 7)
#define MAX_CELLS 256

struct page {
	uint8_t cells[MAX_CELLS][CELL_HEIGHT][SHAPE_WIDTH];
	uint32_t codes[MAX_CELLS];
	int count;
};

static void ink_rows(struct page *page, int top, const char *const *rows, int count, size_t column)
{
	for (int y = 0; y < count; y++)
		for (int x = 0; x < SHAPE_WIDTH; x++)
			page->cells[page->count][top + y][x] |= rows[y][column + x] == '#';
}

static void add_shapes(struct page *page, const struct shape_strip *strip)
{
	for (size_t i = 0; strip->characters[i]; i++) {
		ink_rows(page, HEADROOM, strip->rows, SHAPE_HEIGHT, i * (SHAPE_WIDTH + 1));
		page->codes[page->count++] = strip->characters[i];
	}
}

static void add_accented(struct page *page, const struct accent *accent)
{
	for (size_t i = 0; accent->letters[i]; i++) {
		int letter = 0, top = accent->letters[i] <= 'Z' ? 0 : HEADROOM - 1;

		while (page->codes[letter] != accent->letters[i])
			letter++;
		memcpy(page->cells[page->count], page->cells[letter], sizeof(page->cells[0]));
		ink_rows(page, accent->below ? BASELINE : top, accent->rows, 2, 0);
		page->codes[page->count++] = accent->accented[i];
	}
}

static bool add_glyphs(se_font *font, const struct page *page)
{
	static const se_colour palette[] = { 0, SE_WHITE };
	struct se_picture *picture = se_picture_create(
		font->asset.se, (se_pixels){ .width = SHAPE_WIDTH,
					     .height = page->count * CELL_HEIGHT,
					     .indices = (const uint8_t *)page->cells,
					     .palette = palette,
					     .palette_size = 2 });
	bool added = picture;

	for (int i = 0; added && i < page->count; i++) {
		struct se_glyph glyph = { .code = page->codes[i],
					  .y = 1 - HEADROOM,
					  .advance = ADVANCE };
		se_rect part = { 0, i * CELL_HEIGHT, glyph.code == ' ' ? 0 : SHAPE_WIDTH,
				 CELL_HEIGHT };

		added = se_font_add_glyph(font, glyph, picture, part);
	}
	se_asset_release(picture);
	return added;
}

static se_font *make_font(se_engine *se)
{
	se_font *font = se_font_create(se);
	struct page page = { 0 };

	for (size_t i = 0; i < SE_COUNT_OF(shape_strips); i++)
		add_shapes(&page, &shape_strips[i]);
	for (size_t i = 0; i < SE_COUNT_OF(accents); i++)
		add_accented(&page, &accents[i]);
	if (!font || !add_glyphs(font, &page)) {
		se_font_free(font);
		return NULL;
	}
	font->line_height = LINE_HEIGHT;
	se_font_finish(font);
	return font;
}

const se_font *se_builtin_font(se_engine *se)
{
	if (!se->builtin_font)
		se->builtin_font = make_font(se);
	return se->builtin_font;
}
