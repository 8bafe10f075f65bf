/* SPDX-License-Identifier: MIT */
/* The JSON that Aseprite writes beside a sprite sheet, with its frames as a hash or an array. */
#include "core/file.h"
#include "core/json.h"
#include "sheet/sheet.h"

#include <stdlib.h>
#include <unistd.h>

/* Some 15,000 frames. Jansson needs up to 60 times the size of a file. */
#define MAX_FILE_BYTES (4 << 20)

/* Leaves the value as it is if the member is absent and not required. */
static bool read_number(se_engine *se, const json_t *object, const char *key, bool required,
			int *value)
{
	const json_t *member = json_object_get(object, key);
	double number = json_number_value(member);

	if (!member && !required)
		return true;
	if (!json_is_number(member) || !(number >= 0 && number < INT32_MAX) ||
	    number != (int)number)
		return se_fail(se, "\"%s\" is not a whole number from 0 up", key);
	*value = (int)number;
	return true;
}

static bool read_rect(se_engine *se, const json_t *frame, const char *key, bool required,
		      se_rect *rect)
{
	const json_t *object = json_object_get(frame, key);

	return (read_number(se, object, "x", required, &rect->x) &&
		read_number(se, object, "y", required, &rect->y) &&
		read_number(se, object, "w", required, &rect->width) &&
		read_number(se, object, "h", required, &rect->height)) ||
	       se_fail_within(se, "\"%s\"", key);
}

static bool add_frame(se_sheet *sheet, struct se_picture *picture, const json_t *frame)
{
	se_engine *se = sheet->asset.se;
	se_rect part = { 0 }, kept, whole;
	int milliseconds = 100, padding;
	se_image *image;
	bool added;

	if (json_is_true(json_object_get(frame, "rotated")))
		return se_fail(se, "it is rotated; export the sheet without rotation");
	if (!read_rect(se, frame, "frame", true, &part))
		return false;
	kept = whole = (se_rect){ 0, 0, part.width, part.height };
	if (!read_rect(se, frame, "spriteSourceSize", false, &kept) ||
	    !read_rect(se, frame, "sourceSize", false, &whole) ||
	    !read_number(se, frame, "duration", false, &milliseconds))
		return false;

	/* Inner padding counts in the frame's rectangle, but not in the sprite's. */
	padding = (part.width - kept.width) / 2;
	if (padding > 0 && MAX(part.x, part.y) < INT32_MAX - padding)
		part = (se_rect){ part.x + padding, part.y + padding, kept.width, kept.height };
	image = se_image_cut_trimmed(picture, part,
				     (se_rect){ kept.x, kept.y, whole.width, whole.height });
	added = se_sheet_add(sheet, image, milliseconds);
	se_image_free(image);
	return added;
}

static bool add_frames(se_sheet *sheet, struct se_picture *picture, json_t *frames)
{
	const char *name;
	json_t *frame;

	for (size_t i = 0; i < json_array_size(frames); i++)
		if (!add_frame(sheet, picture, json_array_get(frames, i)))
			return se_fail_within(sheet->asset.se, "%s: frame %zu", sheet->path, i);
	json_object_foreach(frames, name, frame)
		if (!add_frame(sheet, picture, frame))
			return se_fail_within(sheet->asset.se, "%s: frame \"%s\"", sheet->path,
					      name);
	return true;
}

static bool read_tag(se_engine *se, const json_t *entry, se_tag *tag)
{
	static const char *const directions[] = { "forward", "reverse", "pingpong",
						  "pingpong_reverse" };
	const char *direction = json_string_value(json_object_get(entry, "direction"));
	const char *repeats = json_string_value(json_object_get(entry, "repeat"));
	size_t way = 0;
	int last = 0;

	while (direction && strcmp(direction, directions[way]) != 0)
		if (++way == SE_COUNT_OF(directions))
			return se_fail(se, "there is no direction \"%s\"", direction);
	tag->reverse = way & 1;
	tag->ping_pong = way & 2;

	/* Aseprite writes this one number as a string. */
	if (repeats && (strlen(repeats) > 9 || repeats[strspn(repeats, "0123456789")]))
		return se_fail(se, "\"repeat\" is not a whole number from 0 up");
	tag->repeats = repeats ? (int)strtol(repeats, NULL, 10) : 0;
	if (!read_number(se, entry, "from", true, &tag->first) ||
	    !read_number(se, entry, "to", true, &last) ||
	    (!repeats && !read_number(se, entry, "repeat", false, &tag->repeats)))
		return false;
	tag->count = last - tag->first + 1;
	return true;
}

static bool add_tags(se_sheet *sheet, const json_t *tags)
{
	for (size_t i = 0; i < json_array_size(tags); i++) {
		const json_t *entry = json_array_get(tags, i);
		se_tag tag = { .name = json_string_value(json_object_get(entry, "name")) };

		if (!read_tag(sheet->asset.se, entry, &tag))
			return se_fail_within(sheet->asset.se, "%s: tag \"%s\"", sheet->path,
					      tag.name ? tag.name : "");
		if (!se_sheet_add_tag(sheet, tag))
			return false;
	}
	return true;
}

/* Older versions write the image's whole path on the artist's machine. */
static const char *image_name(const char *written)
{
	const char *name = written;
	bool whole_path = *written == '/' || strchr(written, '\\') || strstr(written, ":/");

	if (whole_path && access(written, F_OK))
		for (const char *at = written; *at; at++)
			if (*at == '/' || *at == '\\')
				name = at + 1;
	return name;
}

static bool read_sheet(se_sheet *sheet, json_t *root)
{
	se_engine *se = sheet->asset.se;
	json_t *frames = json_object_get(root, "frames"), *meta = json_object_get(root, "meta");
	const char *image = json_string_value(json_object_get(meta, "image"));
	struct se_picture *picture;
	char *path;
	bool read;

	if (!json_array_size(frames) && !json_object_size(frames))
		return se_fail(se, "%s: not an Aseprite sheet: it has no frames", sheet->path);
	if (!image)
		return se_fail(se, "%s: \"meta\" names no \"image\"", sheet->path);
	path = se_path_beside(se, sheet->path, image_name(image));
	picture = path ? se_picture_load(se, path, 0) : NULL;
	free(path);
	if (!picture)
		return se_fail_within(se, "%s", sheet->path);
	read = add_frames(sheet, picture, frames) &&
	       add_tags(sheet, json_object_get(meta, "frameTags"));
	se_asset_release(picture);
	return read;
}

se_sheet *se_sheet_load(se_engine *se, const char *path)
{
	se_sheet *sheet = se_sheet_create(se);
	size_t size;
	char *text = sheet ? se_file_read(se, path, MAX_FILE_BYTES, &size) : NULL;
	json_t *root = text ? se_json_parse(se, path, text, size) : NULL;
	bool loaded = root &&
		      ((sheet->path = strdup(path)) ? read_sheet(sheet, root) : se_fail_memory(se));

	json_decref(root);
	free(text);
	if (loaded)
		return sheet;
	se_sheet_free(sheet);
	return NULL;
}
