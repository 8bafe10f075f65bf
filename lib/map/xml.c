/* SPDX-License-Identifier: MIT */
/* TMX, TSX and TX files into a document. */
#include "map/document.h"

#include <errno.h>
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#define READ_BYTES (256 << 10)

struct parser {
	XML_Parser expat;
	struct se_document *document;
	struct se_node *open;
	bool keeps_text, in_cell;
	SE_ARRAY(char) text; /* of the open node */
};

static void append(struct parser *parser, const char *text, size_t length)
{
	if (!SE_ARRAY_RESERVE(parser->text, parser->text.count + length + 1)) {
		parser->document->failed = true;
		se_fail_memory(parser->document->reading->se);
		return;
	}
	memcpy(parser->text.items + parser->text.count, text, length);
	parser->text.count += length;
}

static bool holds_cells(const char *name)
{
	return !strcmp(name, "data") || !strcmp(name, "chunk");
}

/* A node for each cell would be far larger than the map, so <tile> elements become CSV. */
static void add_cell(struct parser *parser, const char **attributes)
{
	const char *gid = "0";

	for (; *attributes; attributes += 2)
		if (!strcmp(attributes[0], "gid"))
			gid = attributes[1];
	if (!*gid || gid[strspn(gid, "0123456789")])
		se_node_fail(parser->open, "the cell on line %lu has the gid \"%.40s\"",
			     XML_GetCurrentLineNumber(parser->expat), gid);
	append(parser, gid, strlen(gid));
	append(parser, ",", 1);
	parser->in_cell = true;
	parser->keeps_text = false;
}

static void on_start(void *context, const char *name, const char **attributes)
{
	struct parser *parser = context;
	struct se_document *document = parser->document;
	struct se_node *node;

	if (document->failed)
		return;
	if (parser->in_cell) {
		se_node_fail(parser->open, "a cell cannot hold a <%.40s>", name);
		return;
	}
	if (parser->open && !strcmp(name, "tile") && holds_cells(parser->open->name)) {
		add_cell(parser, attributes);
		return;
	}
	if (!se_document_count_values(document,
				      1 + XML_GetSpecifiedAttributeCount(parser->expat) / 2))
		return;
	node = se_node_add(document, parser->open, name);
	if (!node)
		return;
	node->line = (int)XML_GetCurrentLineNumber(parser->expat);
	while (*attributes && se_node_set(node, attributes[0], attributes[1]))
		attributes += 2;
	parser->open = node;
	parser->text.count = 0;
	parser->keeps_text = holds_cells(name) || !strcmp(name, "property") ||
			     !strcmp(name, "item") || !strcmp(name, "text");
}

static void on_text(void *context, const char *text, int length)
{
	struct parser *parser = context;

	if (parser->keeps_text && !parser->document->failed)
		append(parser, text, length);
}

static void on_end(void *context, const char *name)
{
	struct parser *parser = context;
	struct se_document *document = parser->document;
	struct se_node *node = parser->open;

	if (document->failed || parser->in_cell) {
		parser->in_cell = false;
		return;
	}
	if (parser->text.count) {
		parser->text.items[parser->text.count] = '\0';
		node->text = se_arena_adopt(&document->arena, parser->text.items);
		node->text_length = parser->text.count;
		document->failed = !node->text;
		memset(&parser->text, 0, sizeof(parser->text));
	}
	parser->keeps_text = false;
	parser->open = node->parent;
	(void)name;
}

/* Entities and default attributes let a small file swell, and Tiled writes neither. */
static void on_doctype(void *context, const char *name, const char *system_id,
		       const char *public_id, int has_declarations)
{
	struct parser *parser = context;
	struct se_document *document = parser->document;

	(void)name, (void)system_id, (void)public_id;
	if (!has_declarations)
		return;
	document->failed = true;
	se_fail(document->reading->se, "%s:%lu: a DOCTYPE with declarations is not allowed",
		document->path, XML_GetCurrentLineNumber(parser->expat));
	XML_StopParser(parser->expat, false);
}

static bool feed(struct parser *parser, FILE *file)
{
	struct se_document *document = parser->document;
	se_engine *se = document->reading->se;

	/* Expat reads a tag again each time that more of it arrives, so long ones come faster. */
	for (size_t wanted = READ_BYTES, fed = 0; !feof(file) && !document->failed;) {
		void *buffer = XML_GetBuffer(parser->expat, (int)wanted);
		size_t size = buffer ? fread(buffer, 1, wanted, file) : 0;

		if (!buffer)
			return se_fail_memory(se);
		if (ferror(file))
			return se_fail(se, "%s: %s", document->path, strerror(errno));
		if (!XML_ParseBuffer(parser->expat, (int)size, feof(file)) && !document->failed)
			return se_fail(se, "%s:%lu: bad XML: %s", document->path,
				       XML_GetCurrentLineNumber(parser->expat),
				       XML_ErrorString(XML_GetErrorCode(parser->expat)));
		fed += size;
		wanted = MAX(READ_BYTES, fed - MAX(XML_GetCurrentByteIndex(parser->expat), 0));
	}
	return !document->failed;
}

bool se_document_parse_xml(struct se_document *document, FILE *file)
{
	struct parser parser = { .expat = XML_ParserCreate(NULL), .document = document };
	bool parsed;

	if (!parser.expat)
		return se_fail_memory(document->reading->se);
	XML_SetUserData(parser.expat, &parser);
	XML_SetElementHandler(parser.expat, on_start, on_end);
	XML_SetCharacterDataHandler(parser.expat, on_text);
	XML_SetStartDoctypeDeclHandler(parser.expat, on_doctype);
	parsed = feed(&parser, file);
	XML_ParserFree(parser.expat);
	free(parser.text.items);
	return parsed;
}
