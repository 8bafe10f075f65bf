/* SPDX-License-Identifier: MIT */
/* Tiled's JSON files into a document, in the shape that the same map has as TMX. */
#include "map/decode.h"

#include "core/file.h"
#include "core/json.h"

#include <stdlib.h>
#include <string.h>

#define SPACE " \t\r\n"

/* The first character of a string that stands in for cells. */
#define STAND_IN 1

struct span {
	const char *start;
	size_t length;
	bool base64;
};

struct converter {
	struct se_document *document;
	SE_ARRAY(struct span) lifted;
	SE_ARRAY(char) rest;
};

static bool keep(struct converter *c, const char *text, size_t length)
{
	if (!SE_ARRAY_RESERVE(c->rest, c->rest.count + length + 1) || !c->rest.items)
		return se_fail_memory(c->document->reading->se);
	*(char *)mempcpy(c->rest.items + c->rest.count, text, length) = '\0';
	c->rest.count += length;
	return true;
}

/* Leaves its number in its place, and its line breaks for the sake of error messages. */
static bool set_aside(struct converter *c, struct span cells)
{
	const char *end = cells.start + cells.length;
	char stand_in[32];

	if (!SE_ARRAY_RESERVE(c->lifted, c->lifted.count + 1))
		return se_fail_memory(c->document->reading->se);
	if (!keep(c, stand_in,
		  snprintf(stand_in, sizeof(stand_in), "\"\\u%04x%zu\"", STAND_IN,
			   c->lifted.count)))
		return false;
	c->lifted.items[c->lifted.count++] = cells;
	for (const char *at = cells.start; (at = memchr(at, '\n', end - at)); at++)
		if (!keep(c, "\n", 1))
			return false;
	return true;
}

/* Tiled writes each slash of base64 with a backslash before it. Other escapes are for Jansson. */
static char *base64_end(char *at)
{
	while (!strncmp(at += strspn(at, SE_BASE64_DIGITS "="), "\\/", 2))
		at += 2;
	return at;
}

/* If a list of whole numbers or a string of base64 starts here, gives its text and what follows. */
static char *take_cells(char *value, struct span *cells)
{
	char *start = value + 1, *end, *out = start;
	bool base64 = *value == '"';

	if (!base64 && *value != '[')
		return NULL;
	end = base64 ? base64_end(start) : start + strspn(start, "0123456789," SPACE);
	if (*end != (base64 ? '"' : ']'))
		return NULL;
	if (!base64)
		out = end;
	for (const char *at = out; at < end; at++) {
		*out = *at;
		out += *at != '\\';
	}
	*out = '\0';
	*cells = (struct span){ start, out - start, base64 };
	return end + 1;
}

/*
 * Jansson is slow with long strings and spends 40 bytes on a number, so cells are set aside where
 * they lie. The values that remain are counted before any is allocated.
 */
static bool lift_cells(struct converter *c, char *text, size_t size)
{
	char *kept = text, *at = text;

	while (*(at += strcspn(at, "\",[{"))) {
		char *token = at++, *value, *after;
		struct span cells;

		if (*token != '"') {
			if (!se_document_count_values(c->document, 1))
				return false;
			continue;
		}
		while (*(at += strcspn(at, "\"\\")) == '\\')
			at += at[1] ? 2 : 1;
		at += *at != '\0';
		if (strncmp(token, "\"data\"", 6) != 0)
			continue;
		value = at + strspn(at, SPACE ":");
		after = take_cells(value, &cells);
		if (!after)
			continue;
		if (!keep(c, kept, value - kept) || !set_aside(c, cells))
			return false;
		at = kept = after;
	}
	return keep(c, kept, text + size - kept);
}

/* What a value stands in for, or NULL. */
static const struct span *lifted(const struct converter *c, const json_t *value)
{
	const char *text = json_string_value(value);
	size_t number = text && *text == STAND_IN ? strtoul(text + 1, NULL, 10) : SIZE_MAX;

	return number < c->lifted.count ? &c->lifted.items[number] : NULL;
}

/* Does nothing unless the value is a string, number or boolean. */
static bool set_scalar(struct se_node *node, const char *name, const json_t *value)
{
	char text[40];
	size_t length;

	if (json_is_string(value))
		return se_node_set(node, name, json_string_value(value));
	if (json_is_boolean(value))
		return se_node_set(node, name, json_is_true(value) ? "true" : "false");
	if (json_is_integer(value)) {
		snprintf(text, sizeof(text), "%" JSON_INTEGER_FORMAT, json_integer_value(value));
		return se_node_set(node, name, text);
	}
	if (!json_is_real(value))
		return true;
	length = json_dumpb(value, text, sizeof(text), JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
	text[MIN(length, sizeof(text) - 1)] = '\0';
	return se_node_set(node, name, text);
}

static const char *member_text(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

static bool add_properties(struct converter *c, struct se_node *owner, json_t *properties,
			   const json_t *types);
static bool add_listed(struct converter *c, struct se_node *parent, const char *name, json_t *list);

/* The members of a class are written without their types. */
static const char *type_of(const json_t *value)
{
	static const char *const names[] = {
		[JSON_OBJECT] = "class", [JSON_ARRAY] = "list",	 [JSON_STRING] = "string",
		[JSON_INTEGER] = "int",	 [JSON_REAL] = "float",	 [JSON_TRUE] = "bool",
		[JSON_FALSE] = "bool",	 [JSON_NULL] = "string",
	};

	return names[value ? json_typeof(value) : JSON_NULL];
}

static bool set_value(struct converter *c, struct se_node *node, json_t *value, const char *type)
{
	const struct span *named_data = lifted(c, value);

	if (!se_node_set(node, "type", type ? type : type_of(value)))
		return false;
	/* A property that happens to be called "data" was set aside like cells. */
	if (named_data)
		return se_node_set(node, "value", named_data->start);
	if (json_is_array(value))
		return add_listed(c, node, "item", value);
	return json_is_object(value) ? add_properties(c, node, value, NULL)
				     : set_scalar(node, "value", value);
}

static bool add_listed(struct converter *c, struct se_node *parent, const char *name, json_t *list)
{
	for (size_t i = 0; i < json_array_size(list); i++) {
		json_t *entry = json_array_get(list, i);
		struct se_node *node = se_node_add(c->document, parent, name);

		if (!node || !set_scalar(node, "name", json_object_get(entry, "name")) ||
		    !set_scalar(node, "propertytype", json_object_get(entry, "propertytype")) ||
		    !set_value(c, node, json_object_get(entry, "value"),
			       member_text(entry, "type")))
			return false;
	}
	return true;
}

/* A list; or an object, as for a class's members and before Tiled 1.2. */
static bool add_properties(struct converter *c, struct se_node *owner, json_t *properties,
			   const json_t *types)
{
	struct se_node *list = se_node_add(c->document, owner, "properties");
	const char *name;
	json_t *value;

	if (!list || !add_listed(c, list, "property", properties))
		return false;
	json_object_foreach(properties, name, value) {
		struct se_node *node = se_node_add(c->document, list, "property");

		if (!node || !se_node_set(node, "name", name) ||
		    !set_value(c, node, value, member_text(types, name)))
			return false;
	}
	return true;
}

static bool set_text(struct se_node *node, const char *text)
{
	node->text = se_arena_copy(&node->document->arena, text);
	node->text_length = strlen(text);
	return node->text;
}

/* A list that was not set aside, as from a script that writes 1.0 for 1. */
static bool set_listed_cells(struct se_node *node, const json_t *list)
{
	char *text = se_arena_take(&node->document->arena, json_array_size(list) + 1,
				   sizeof("4294967295,"));

	if (!text)
		return false;
	if (!json_is_array(list))
		return se_node_fail(node, "data is neither a string nor a list");
	node->text = text;
	for (size_t i = 0; i < json_array_size(list); i++) {
		const json_t *cell = json_array_get(list, i);
		double gid = json_is_number(cell) ? json_number_value(cell) : -1;

		if (gid < 0 || gid > UINT32_MAX || gid != (se_gid)gid)
			return se_node_fail(node, "cell %zu of the data is no tile number", i + 1);
		node->text_length += sprintf(text + node->text_length, "%u,", (se_gid)gid);
	}
	return true;
}

static bool set_cells(struct converter *c, struct se_node *node, const json_t *data)
{
	const struct span *cells = lifted(c, data);

	if (!json_is_string(data))
		return set_listed_cells(node, data);
	if (!cells)
		return set_text(node, json_string_value(data));
	node->text = cells->start;
	node->text_length = cells->length;
	return true;
}

static struct se_node *convert(struct converter *c, struct se_node *parent, const char *name,
			       json_t *object);

static bool convert_each(struct converter *c, struct se_node *parent, const char *name,
			 json_t *list)
{
	if (!parent)
		return false;
	if (!json_is_array(list))
		return se_node_fail(parent, "its %s entries are not a list", name ? name : "layer");
	for (size_t i = 0; i < json_array_size(list); i++) {
		json_t *entry = json_array_get(list, i);
		const char *type = name ? name : member_text(entry, "type");

		if (!type)
			return se_node_fail(parent, "layer %zu has no type", i);
		if (!convert(c, parent, strcmp(type, "tilelayer") ? type : "layer", entry))
			return false;
	}
	return true;
}

static bool add_data(struct converter *c, struct se_node *layer, json_t *object)
{
	struct se_node *data = se_node_add(c->document, layer, "data");
	json_t *chunks = json_object_get(object, "chunks");
	json_t *cells = json_object_get(chunks ? json_array_get(chunks, 0) : object, "data");
	bool base64 = lifted(c, cells) ? lifted(c, cells)->base64 : json_is_string(cells);

	if (!data ||
	    (base64 && (!se_node_set(data, "encoding", "base64") ||
			!set_scalar(data, "compression", json_object_get(object, "compression")))))
		return false;
	return chunks ? convert_each(c, data, "chunk", chunks) : set_cells(c, data, cells);
}

static bool add_image(struct converter *c, struct se_node *owner, const json_t *object)
{
	struct se_node *image = se_node_add(c->document, owner, "image");

	return image && set_scalar(image, "source", json_object_get(object, "image")) &&
	       set_scalar(image, "trans", json_object_get(object, "transparentcolor"));
}

/* Before Tiled 1.2, tiles and their properties were two objects with the tiles' ids as keys. */
static bool add_keyed_tiles(struct converter *c, struct se_node *tileset, json_t *tiles,
			    bool only_properties, const json_t *types)
{
	const char *id;
	json_t *value;

	json_object_foreach(tiles, id, value) {
		struct se_node *tile = only_properties ? se_node_add(c->document, tileset, "tile")
						       : convert(c, tileset, "tile", value);

		if (!tile || !se_node_set(tile, "id", id) ||
		    (only_properties &&
		     !add_properties(c, tile, value, json_object_get(types, id))))
			return false;
	}
	return true;
}

static bool is_one_of(const char *key, const char *const *words)
{
	while (*words && strcmp(key, *words) != 0)
		words++;
	return *words;
}

#define IS(...) is_one_of(key, (const char *const[]){ __VA_ARGS__, NULL })

/* Adds the children that a member stands for, if any. */
static bool convert_member(struct converter *c, struct se_node *node, json_t *object,
			   const char *key, json_t *value)
{
	struct se_document *document = c->document;

	if (json_is_number(value) && !IS("data"))
		return true;
	if (IS("layers"))
		return convert_each(c, node, NULL, value);
	if (IS("tilesets"))
		return convert_each(c, node, "tileset", value);
	if (IS("objects"))
		return convert_each(c, node, "object", value);
	if (IS("tiles"))
		return json_is_object(value) ? add_keyed_tiles(c, node, value, false, NULL)
					     : convert_each(c, node, "tile", value);
	if (IS("tileproperties"))
		return add_keyed_tiles(c, node, value, true,
				       json_object_get(object, "tilepropertytypes"));
	if (IS("animation"))
		return convert_each(c, se_node_add(document, node, key), "frame", value);
	if (IS("polygon", "polyline"))
		return convert_each(c, se_node_add(document, node, key), "point", value);
	if (IS("ellipse", "capsule", "point"))
		return !json_is_true(value) || se_node_add(document, node, key);
	if (IS("text") && json_is_string(value))
		return set_text(node, json_string_value(value));
	if (IS("tileset", "object", "objectgroup", "tileoffset", "text"))
		return convert(c, node, key, value);
	if (IS("properties"))
		return add_properties(c, node, value, json_object_get(object, "propertytypes"));
	if (IS("image"))
		return add_image(c, node, object);
	if (IS("data") && !strcmp(node->name, "chunk"))
		return set_cells(c, node, value);
	return !IS("data", "chunks") || add_data(c, node, object);
}

static struct se_node *convert(struct converter *c, struct se_node *parent, const char *name,
			       json_t *object)
{
	struct se_node *node = se_node_add(c->document, parent, name);
	const char *key;
	json_t *value;

	if (!node ||
	    (!json_is_object(object) && !se_node_fail(node, "the %.40s is no object", name)))
		return NULL;
	/* Attributes go first, so that an error further in can name this node. */
	json_object_foreach(object, key, value)
		if (!IS("data") && !set_scalar(node, key, value))
			return NULL;
	json_object_foreach(object, key, value)
		if (!json_is_null(value) && !convert_member(c, node, object, key, value))
			return NULL;
	return node;
}

bool se_document_parse_json(struct se_document *document, const char *root_name)
{
	se_engine *se = document->reading->se;
	struct converter c = { .document = document };
	size_t size;
	char *text = se_arena_adopt(&document->arena,
				    se_file_read(se, document->path, SE_MAP_MAX_BYTES, &size));
	json_t *root = NULL;
	const char *type;
	bool converted;

	if (text && lift_cells(&c, text, size))
		root = se_json_parse(se, document->path, c.rest.items, c.rest.count);
	free(c.rest.items);
	type = member_text(root, "type");
	converted = root && convert(&c, NULL, type ? type : root_name, root);
	json_decref(root);
	free(c.lifted.items);
	return converted;
}
