/* SPDX-License-Identifier: MIT */
/* Lays out text as sprites. */
#include "text/font.h"

#include <math.h>
#include <stdarg.h>

#define REPLACEMENT 0xfffd

/* Decodes a character and steps over it. The C library would follow the locale instead. */
static uint32_t next_code(const char **text)
{
	static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
	uint32_t code = (uint8_t) * (*text)++;
	int length = __builtin_clz(~(code << 24));

	if (!length)
		return code;
	if (length < 2 || length > 4)
		return REPLACEMENT;
	code &= 0x7fu >> length;
	for (int i = 1; i < length; i++) {
		if ((**text & 0xc0) != 0x80)
			return REPLACEMENT;
		code = code << 6 | (*(*text)++ & 0x3f);
	}
	return code < least[length] ? REPLACEMENT : code;
}

/* A walk along one line. */
struct pen {
	const se_font *font;
	const char *text;
	uint32_t previous;
	int64_t x; /* of the glyph just returned */
	int64_t end; /* where the next one would go */
};

/* NULL at the end of the line. */
static const struct se_glyph *next_glyph(struct pen *pen)
{
	while (*pen->text && *pen->text != '\n') {
		uint32_t code = next_code(&pen->text);
		const struct se_glyph *glyph = se_font_glyph(pen->font, code);

		if (!glyph && code != '\r')
			glyph = se_font_glyph(pen->font, code == '\t' || code == 0xa0 ? ' ' : '?');
		if (!glyph)
			continue;
		pen->x = pen->end + se_font_kerning(pen->font, pen->previous, glyph->code);
		pen->end = pen->x + glyph->advance;
		pen->previous = glyph->code;
		return glyph;
	}
	return NULL;
}

static float line_width(const se_font *font, const char *line)
{
	struct pen pen = { .font = font, .text = line };

	while (next_glyph(&pen))
		;
	return (float)pen.end;
}

static const char *next_line(const char *line)
{
	const char *newline = strchr(line, '\n');

	return newline ? newline + 1 : NULL;
}

static void draw_lines(se_engine *se, const se_text *text, const char *string)
{
	float scale_x = 1 + text->scale.x_less_one, scale_y = 1 + text->scale.y_less_one;
	se_sprite sprite = {
		.z = text->z,
		.scale = text->scale,
		.fade = text->fade,
		.tint = text->colour,
		.pivot = SE_PIVOT_TOP_LEFT,
		.pinned = true,
	};
	int64_t top = 0;

	for (const char *line = string; line; line = next_line(line)) {
		struct pen pen = { .font = text->font, .text = line };
		float indent = text->align ? line_width(text->font, line) * scale_x : 0;
		const struct se_glyph *glyph;

		indent = floorf(text->align == SE_ALIGN_CENTRE ? indent / 2 : indent);
		while ((glyph = next_glyph(&pen))) {
			sprite.image = glyph->image;
			sprite.x = text->x - indent + (float)(pen.x + glyph->x) * scale_x;
			sprite.y = text->y + (float)(top + glyph->y) * scale_y;
			se_draw(se, sprite);
		}
		top += text->font->line_height;
	}
}

static const char *format_text(se_engine *se, const char *format, va_list arguments)
{
	va_list again;
	int length;

	va_copy(again, arguments);
	length = vsnprintf(se->formatted_text.items, se->formatted_text.capacity, format, again);
	va_end(again);
	if (length >= 0 && (size_t)length < se->formatted_text.capacity)
		return se->formatted_text.items;
	if (length < 0 || !SE_ARRAY_RESERVE(se->formatted_text, (size_t)length + 256)) {
		se_fail(se, "se_draw_text: cannot format \"%s\"", format);
		return NULL;
	}
	vsnprintf(se->formatted_text.items, se->formatted_text.capacity, format, arguments);
	return se->formatted_text.items;
}

static bool settle_font(se_engine *se, se_text *text)
{
	if (se_usable(se) && !text->font)
		text->font = se_builtin_font(se);
	return se_usable(se) && text->font;
}

void se_draw_text(se_engine *se, se_text text, const char *format, ...)
{
	const char *string;
	va_list arguments;
	size_t first;

	if (!format || !settle_font(se, &text))
		return;
	va_start(arguments, format);
	string = format_text(se, format, arguments);
	va_end(arguments);

	first = se->list.sprites.count;
	if (text.shadow) {
		se_text shadow = text;

		shadow.x += 1 + text.scale.x_less_one;
		shadow.y += 1 + text.scale.y_less_one;
		shadow.colour = text.shadow;
		draw_lines(se, &shadow, string);
	}
	draw_lines(se, &text, string);

	/* The glyphs sort as one, by the bottom of the text. */
	if (se->view.order == SE_SORT_FEET) {
		float feet = text.y + se_text_size(se, text, string).y + text.z;

		for (size_t i = first; i < se->list.sprites.count; i++)
			se->list.keys.items[i] = feet;
	}
}

se_point se_text_size(se_engine *se, se_text text, const char *string)
{
	se_point size = { 0, 0 };

	if (!settle_font(se, &text))
		return size;
	for (const char *line = string; line; line = next_line(line)) {
		size.x = fmaxf(size.x, line_width(text.font, line));
		size.y += (float)text.font->line_height;
	}
	return (se_point){ size.x * (1 + text.scale.x_less_one),
			   size.y * (1 + text.scale.y_less_one) };
}
