/* SPDX-License-Identifier: MIT */
/* BMFont's text and XML forms, which have the same tags and attributes. */
#include "text/bmfont.h"

#include <expat.h>
#include <stdlib.h>

#define MAX_ATTRIBUTES 32

struct tag {
	struct se_bmfont *file;
	const char *const *attributes; /* names and values by turns, and then NULL */
	bool broken;
};

static const char *attribute(const struct tag *tag, const char *name)
{
	for (const char *const *at = tag->attributes; *at; at += 2)
		if (!strcmp(at[0], name))
			return at[1];
	return NULL;
}

/* Some tools write fractions, which are dropped. */
static int number(struct tag *tag, const char *name)
{
	const char *text = attribute(tag, name);
	char *end = NULL;
	long value = text ? strtol(text, &end, 10) : 0;

	if (text && end != text && (!*end || *end == '.') && value >= -0x10ffff &&
	    value <= 0x10ffff)
		return (int)value;
	if (!tag->broken)
		se_fail(tag->file->se, "%s is missing, or not a number in range", name);
	tag->broken = true;
	return 0;
}

static int optional_number(struct tag *tag, const char *name)
{
	return attribute(tag, name) ? number(tag, name) : 0;
}

static bool read_char(struct tag *tag)
{
	struct se_glyph glyph = { .code = number(tag, "id") };
	se_rect part = { number(tag, "x"), number(tag, "y"), number(tag, "width"),
			 number(tag, "height") };
	int page = optional_number(tag, "page");

	glyph.x = number(tag, "xoffset");
	glyph.y = number(tag, "yoffset");
	glyph.advance = number(tag, "xadvance");
	return !tag->broken && se_bmfont_char(tag->file, glyph, page, part);
}

static bool read_tag(struct se_bmfont *file, const char *name, const char *const *attributes)
{
	struct tag tag = { file, attributes, false };
	bool read = true;

	if (!strcmp(name, "common"))
		read = se_bmfont_common(file, number(&tag, "lineHeight"),
					optional_number(&tag, "packed"));
	else if (!strcmp(name, "page"))
		read = se_bmfont_page(file, number(&tag, "id"), attribute(&tag, "file"));
	else if (!strcmp(name, "char"))
		read = read_char(&tag);
	else if (!strcmp(name, "kerning"))
		read = se_bmfont_kerning(file, (struct se_kerning){ number(&tag, "first"),
								    number(&tag, "second"),
								    number(&tag, "amount") });
	return read && !tag.broken;
}

/* A line is: tag name=value name="a value" */
static bool read_line(struct se_bmfont *file, char *line)
{
	const char *attributes[2 * MAX_ATTRIBUTES + 1], *name;
	int count = 0;

	line += strspn(line, " \t");
	name = strsep(&line, " \t\r");
	while (line && strchr(line, '=') && count < 2 * MAX_ATTRIBUTES) {
		bool quoted;

		line += strspn(line, " \t");
		attributes[count++] = strsep(&line, "=");
		quoted = *line == '"';
		line += quoted;
		attributes[count++] = strsep(&line, quoted ? "\"" : " \t\r");
	}
	attributes[count] = NULL;
	return read_tag(file, name, attributes);
}

bool se_bmfont_parse_text(struct se_bmfont *file, char *text)
{
	for (int line = 1; text; line++)
		if (!read_line(file, strsep(&text, "\n")))
			return se_fail_within(file->se, "%s:%d", file->path, line);
	return true;
}

static void on_element(void *parser, const char *name, const char **attributes)
{
	if (!read_tag(XML_GetUserData((XML_Parser)parser), name, attributes))
		XML_StopParser(parser, XML_FALSE);
}

bool se_bmfont_parse_xml(struct se_bmfont *file, const char *text, size_t size)
{
	XML_Parser parser = XML_ParserCreate(NULL);
	bool parsed;

	if (!parser)
		return se_fail_memory(file->se);
	XML_SetUserData(parser, file);
	XML_UseParserAsHandlerArg(parser);
	XML_SetStartElementHandler(parser, on_element);
	parsed = XML_Parse(parser, text, (int)size, XML_TRUE);
	if (!parsed) {
		if (XML_GetErrorCode(parser) != XML_ERROR_ABORTED)
			se_fail(file->se, "%s", XML_ErrorString(XML_GetErrorCode(parser)));
		se_fail_within(file->se, "%s:%lu", file->path, XML_GetCurrentLineNumber(parser));
	}
	XML_ParserFree(parser);
	return parsed;
}
