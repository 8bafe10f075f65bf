/* SPDX-License-Identifier: MIT */
/* Opening a Tiled file, building its tree, and saying where in it something is wrong. */
#include "map/document.h"

#include "core/file.h"

#include <stdarg.h>
#include <string.h>

static bool starts_as_json(FILE *file)
{
	char start[256] = "";
	const char *text;

	start[fread(start, 1, sizeof(start) - 1, file)] = '\0';
	rewind(file);
	text = se_after_bom(start);
	return text[strspn(text, " \t\r\n")] == '{';
}

bool se_document_open(struct se_document *document, struct se_reading *reading, const char *path,
		      const char *root_name)
{
	se_engine *se = reading->se;
	struct stat status;
	FILE *file = se_file_open(se, path, &status);
	bool parsed;

	*document = (struct se_document){ .reading = reading, .path = path, .arena.se = se };
	if (!file)
		return false;
	reading->bytes += status.st_size;
	if (reading->bytes > SE_MAP_MAX_BYTES)
		parsed = se_fail(se, "%s: the map's files are larger than the limit of %d MiB",
				 path, SE_MAP_MAX_BYTES >> 20);
	else if (starts_as_json(file))
		parsed = se_document_parse_json(document, root_name);
	else
		parsed = se_document_parse_xml(document, file);
	fclose(file);

	if (parsed && strcmp(document->root->name, root_name) != 0)
		return se_fail(se, "%s: not a Tiled %s: it holds a \"%.40s\"", path, root_name,
			       document->root->name);
	return parsed;
}

void se_document_close(struct se_document *document)
{
	se_arena_release(&document->arena);
}

bool se_document_count_values(struct se_document *document, size_t count)
{
	document->reading->values += count;
	if (document->reading->values <= SE_MAP_MAX_VALUES)
		return true;
	document->failed = true;
	return se_fail(document->reading->se,
		       "%s: the map has more than the limit of %d values besides its cells",
		       document->path, SE_MAP_MAX_VALUES);
}

struct se_node *se_node_add(struct se_document *document, struct se_node *parent, const char *name)
{
	struct se_node *node = se_arena_take(&document->arena, 1, sizeof(*node));

	if (node)
		node->name = se_arena_copy(&document->arena, name);
	if (!node || !node->name) {
		document->failed = true;
		return NULL;
	}
	node->document = document;
	node->text = "";
	if (!parent)
		return document->root = node;
	if (parent->depth == SE_MAP_MAX_NESTING) {
		se_node_fail(parent, "nested deeper than the limit of %d", SE_MAP_MAX_NESTING);
		return NULL;
	}
	node->parent = parent;
	node->depth = parent->depth + 1;
	*(parent->last_child ? &parent->last_child->next : &parent->first_child) = node;
	return parent->last_child = node;
}

bool se_node_set(struct se_node *node, const char *name, const char *value)
{
	struct se_arena *arena = &node->document->arena;
	struct se_attribute *attribute = se_arena_take(arena, 1, sizeof(*attribute));

	if (attribute)
		*attribute = (struct se_attribute){ se_arena_copy(arena, name),
						    se_arena_copy(arena, value), node->attributes };
	if (!attribute || !attribute->name || !attribute->value) {
		node->document->failed = true;
		return false;
	}
	node->attributes = attribute;
	return true;
}

/* Puts what the editor calls this node in front of the message, if it has a name or number. */
static bool name_in_error(const struct se_node *node)
{
	se_engine *se = node->document->reading->se;
	const char *name = se_node_string(node, "name", ""), *id = se_node_string(node, "id", "");

	if (!strcmp(node->name, "chunk"))
		se_fail_within(se, "chunk %.12s,%.12s", se_node_string(node, "x", "0"),
			       se_node_string(node, "y", "0"));
	else if (*id && (!*name || !strcmp(node->name, "object")))
		se_fail_within(se, "%.20s %.12s", node->name, id);
	else if (*name)
		se_fail_within(se, "%.20s \"%.60s\"", node->name, name);
	else
		return false;
	return true;
}

bool se_node_fail_within(const struct se_node *node)
{
	struct se_document *document = node->document;
	se_engine *se = document->reading->se;
	int names = 0;

	if (document->failed)
		return false;
	document->failed = true;
	for (const struct se_node *at = node; at && names < 3; at = at->parent)
		names += name_in_error(at);
	if (node->line)
		return se_fail_within(se, "%s:%d", document->path, node->line);
	return se_fail_within(se, "%s", document->path);
}

bool se_node_fail(const struct se_node *node, const char *format, ...)
{
	char cause[256];
	va_list arguments;

	if (!se_node_ok(node))
		return false;
	va_start(arguments, format);
	vsnprintf(cause, sizeof(cause), format, arguments);
	va_end(arguments);
	se_fail(node->document->reading->se, "%s", cause);
	return se_node_fail_within(node);
}

static const struct se_node *first_named(const struct se_node *node, const char *name)
{
	while (node && strcmp(node->name, name) != 0)
		node = node->next;
	return node;
}

const struct se_node *se_node_child(const struct se_node *node, const char *name)
{
	return node ? first_named(node->first_child, name) : NULL;
}

const struct se_node *se_node_next(const struct se_node *node)
{
	return first_named(node->next, node->name);
}

int se_node_count(const struct se_node *node, const char *name)
{
	int count = 0;

	SE_EACH_CHILD(child, node, name)
		count++;
	return count;
}
