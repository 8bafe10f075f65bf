/* SPDX-License-Identifier: MIT */
/* A BMFont file's records, whichever of its three forms they are read from. */
#ifndef SE_BMFONT_H
#define SE_BMFONT_H

#include "text/font.h"

#define SE_BMFONT_PAGES 256

struct se_bmfont {
	se_engine *se;
	const char *path;
	se_font *font;
	struct se_picture *pages[SE_BMFONT_PAGES];
};

bool se_bmfont_common(struct se_bmfont *file, int line_height, bool packed);
bool se_bmfont_page(struct se_bmfont *file, int id, const char *name);
bool se_bmfont_char(struct se_bmfont *file, struct se_glyph glyph, int page, se_rect part);
bool se_bmfont_kerning(struct se_bmfont *file, struct se_kerning kerning);

/* These put the path in front of their errors. */
bool se_bmfont_parse_text(struct se_bmfont *file, char *text);
bool se_bmfont_parse_xml(struct se_bmfont *file, const char *text, size_t size);
bool se_bmfont_parse_binary(struct se_bmfont *file, const uint8_t *data, size_t size);

#endif
