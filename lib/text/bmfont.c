/* SPDX-License-Identifier: MIT */
#include "text/bmfont.h"

#include "core/file.h"

#include <stdlib.h>

#define MAX_FILE_BYTES ((size_t)64 << 20)

bool se_bmfont_common(struct se_bmfont *file, int line_height, bool packed)
{
	file->font->line_height = line_height;
	return !packed || se_fail(file->se, "glyphs packed into colour channels are not supported");
}

/* An 8-bit page is opaque grey, and means how much of each pixel is covered. */
static struct se_picture *as_coverage(struct se_picture *page)
{
	se_colour palette[256];
	struct se_picture *coverage;

	if (!page || !page->palette_size)
		return page;
	for (int i = 0; i < page->palette_size; i++) {
		uint8_t level = page->palette[i];

		if (page->palette[i] != SE_RGB(level, level, level))
			return page;
		palette[i] = SE_RGBA(255, 255, 255, level);
	}
	coverage = se_picture_create(page->asset.se,
				     (se_pixels){ .width = page->width,
						  .height = page->height,
						  .indices = page->indices,
						  .palette = palette,
						  .palette_size = page->palette_size });
	se_asset_release(page);
	return coverage;
}

bool se_bmfont_page(struct se_bmfont *file, int id, const char *name)
{
	char *path;

	if (id < 0 || id >= SE_BMFONT_PAGES || file->pages[id] || !name)
		return se_fail(file->se, "page %d is out of range, repeated or has no file", id);
	path = se_path_beside(file->se, file->path, name);
	if (!path)
		return false;
	/* The tool runs on Windows. */
	for (char *at = path + strlen(path) - strlen(name); *at; at++)
		if (*at == '\\')
			*at = '/';
	file->pages[id] = as_coverage(se_picture_load(file->se, path, 0));
	free(path);
	return file->pages[id];
}

bool se_bmfont_char(struct se_bmfont *file, struct se_glyph glyph, int page, se_rect part)
{
	if (page < 0 || page >= SE_BMFONT_PAGES || !file->pages[page])
		return se_fail(file->se, "character %u is on page %d, which the font has not named",
			       glyph.code, page);
	return se_font_add_glyph(file->font, glyph, file->pages[page], part);
}

bool se_bmfont_kerning(struct se_bmfont *file, struct se_kerning kerning)
{
	struct se_kerning *added = SE_ARRAY_PUSH(file->font->kernings);

	if (added)
		*added = kerning;
	return added || se_fail_memory(file->se);
}

static bool parse(struct se_bmfont *file, char *data, size_t size)
{
	char *text = se_after_bom(data);

	if (!strncmp(data, "BMF", 3))
		return se_bmfont_parse_binary(file, (const uint8_t *)data, size);
	if (text[strspn(text, " \t\r\n")] == '<')
		return se_bmfont_parse_xml(file, data, size);
	return se_bmfont_parse_text(file, text);
}

se_font *se_font_load(se_engine *se, const char *path)
{
	struct se_bmfont file = { .se = se, .path = path, .font = se_font_create(se) };
	size_t size;
	char *data = file.font ? se_file_read(se, path, MAX_FILE_BYTES, &size) : NULL;
	bool loaded = data && parse(&file, data, size);

	if (loaded && (!file.font->glyphs.count || file.font->line_height < 1))
		loaded = se_fail(
			se, "%s: not a BMFont file: it has no characters or no line height", path);
	free(data);
	for (int i = 0; i < SE_BMFONT_PAGES; i++)
		se_asset_release(file.pages[i]);
	if (!loaded) {
		se_font_free(file.font);
		return NULL;
	}
	se_font_finish(file.font);
	return file.font;
}
