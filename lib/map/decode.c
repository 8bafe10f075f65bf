/* SPDX-License-Identifier: MIT */
/* A layer's cells from CSV or base64. Nothing is unpacked past the size that the layer states. */
#include "map/decode.h"

#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

static bool fail_short(const struct se_node *node, size_t found, size_t count)
{
	return se_node_fail(node, "the data is cut short: it has %zu of %zu cells", found, count);
}

static bool fail_long(const struct se_node *node, size_t count)
{
	return se_node_fail(node, "the data has more than its %zu cells", count);
}

static bool is_space(char c)
{
	return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t');
}

static bool fail_at(const struct se_node *node, se_rect area, size_t index, const char *cause)
{
	return se_node_fail(node, "column %d, row %d: %s", area.x + (int)(index % area.width),
			    area.y + (int)(index / area.width), cause);
}

static bool fail_cell(const struct se_node *node, se_rect area, size_t index, const char *text)
{
	char cause[48];

	snprintf(cause, sizeof(cause), "\"%.*s\" is no tile number",
		 (int)MIN(strcspn(text, ",\r\n"), 20), text);
	return fail_at(node, area, index, cause);
}

/* A NUL follows the text, so only the outer loop watches for its end. */
static bool decode_csv(const struct se_node *node, se_rect area, se_gid *cells, size_t count)
{
	const char *at = node->text, *end = at + node->text_length;

	for (size_t found = 0;; found++) {
		const char *start;
		uint64_t gid = 0;
		size_t digits;

		while (is_space(*at))
			at++;
		if (at >= end)
			return found == count || fail_short(node, found, count);
		if (found == count)
			return fail_long(node, count);
		for (start = at; (unsigned char)(*at - '0') < 10; at++)
			gid = gid * 10 + (*at - '0');
		digits = at - start;
		while (is_space(*at))
			at++;
		if (!digits || digits > 10 || gid > UINT32_MAX)
			return fail_cell(node, area, found, start);
		if (at < end && *at++ != ',')
			return is_space(start[digits])
				       ? fail_at(node, area, found, "no comma follows the cell")
				       : fail_cell(node, area, found, start);
		cells[found] = gid;
	}
}

/* No library that is linked anyway has this, and it must stop at the layer's size. */
bool se_base64_decode(const struct se_node *node, uint8_t *bytes, size_t room, size_t *size)
{
	const uint8_t *at = (const uint8_t *)node->text, *end = at + node->text_length;
	uint32_t bits = 0, held = 0;
	size_t written = 0;
	int8_t values[256];

	memset(values, -1, sizeof(values));
	for (int i = 0; i < 64; i++)
		values[(uint8_t)BASE64_DIGITS[i]] = (int8_t)i;
	while (at < end && written <= room) {
		if (!held && end - at >= 4 &&
		    (values[at[0]] | values[at[1]] | values[at[2]] | values[at[3]]) >= 0) {
			bits = values[at[0]] << 18 | values[at[1]] << 12 | values[at[2]] << 6 |
			       values[at[3]];
			bytes[written++] = bits >> 16;
			bytes[written++] = bits >> 8;
			bytes[written++] = bits;
			at += 4;
		} else if (values[*at] >= 0) {
			bits = bits << 6 | values[*at++];
			if (held)
				bytes[written++] = bits >> (held - 2);
			held = (held + 6) % 8;
		} else if (is_space((char)*at) || *at == '=') {
			at++;
		} else {
			return se_node_fail(node, "character %zu of the data is not base64",
					    (size_t)((const char *)at - node->text + 1));
		}
	}
	*size = written;
	return true;
}

static bool unpack_zlib(const struct se_node *node, uint8_t *bytes, size_t size, se_gid *cells,
			size_t count)
{
	z_stream stream = { .next_in = bytes,
			    .avail_in = size,
			    .next_out = (uint8_t *)cells,
			    .avail_out = count * sizeof(*cells) };
	int result = inflateInit2(&stream, MAX_WBITS + 32); /* takes gzip too */

	if (result == Z_OK)
		result = inflate(&stream, Z_FINISH);
	inflateEnd(&stream);
	if (result != Z_STREAM_END && result != Z_BUF_ERROR)
		return se_node_fail(node, "the compressed data is damaged: %s",
				    stream.msg ? stream.msg : zError(result));
	if (stream.avail_out)
		return fail_short(node, stream.total_out / sizeof(*cells), count);
	if (result == Z_STREAM_END)
		return true;
	return stream.avail_in ? fail_long(node, count)
			       : se_node_fail(node, "the compressed data is cut short");
}

static bool size_ok(const struct se_node *node, size_t size, size_t count)
{
	if (size > count * sizeof(se_gid))
		return fail_long(node, count);
	return size == count * sizeof(se_gid) || fail_short(node, size / sizeof(se_gid), count);
}

static bool unpack_zstd(const struct se_node *node, const uint8_t *bytes, size_t size,
			se_gid *cells, size_t count)
{
	size_t result = ZSTD_decompress(cells, count * sizeof(*cells), bytes, size);

	if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall)
		return fail_long(node, count);
	if (ZSTD_isError(result))
		return se_node_fail(node, "the compressed data is cut short or damaged: %s",
				    ZSTD_getErrorName(result));
	return size_ok(node, result, count);
}

static bool decode_binary(const struct se_node *node, enum se_encoding encoding, se_gid *cells,
			  size_t count)
{
	size_t room = encoding == SE_BASE64 ? count * sizeof(*cells) : node->text_length, size = 0;
	uint8_t *bytes = se_allocate(node->document->reading->se, room + 3, 1);
	bool decoded;

	if (!bytes)
		return se_node_fail_within(node);
	decoded = se_base64_decode(node, bytes, room, &size);
	if (decoded && encoding == SE_BASE64)
		decoded = size_ok(node, size, count) && memcpy(cells, bytes, size);
	else if (decoded && encoding == SE_ZSTD)
		decoded = unpack_zstd(node, bytes, size, cells, count);
	else if (decoded)
		decoded = unpack_zlib(node, bytes, size, cells, count);
	free(bytes);
	for (size_t i = 0; BYTE_ORDER != LITTLE_ENDIAN && i < count; i++)
		cells[i] = le32toh(cells[i]);
	return decoded;
}

enum se_encoding se_encoding_of(const struct se_node *data)
{
	static const char *const encodings[] = { "csv", "base64", NULL };
	static const char *const compressions[] = { "none", "zlib", "gzip", "zstd", NULL };

	if (!se_node_choice(data, "encoding", encodings, 0))
		return SE_CSV;
	return SE_BASE64 + se_node_choice(data, "compression", compressions, 0);
}

static bool copy_listed(const struct se_node *node, se_rect area, se_gid *cells, size_t count)
{
	size_t found = node->text_length / sizeof(*cells);

	if (node->bad_cell)
		return found < count ? fail_cell(node, area, found, node->bad_cell)
				     : fail_long(node, count);
	return size_ok(node, node->text_length, count) &&
	       memcpy(cells, node->text, node->text_length);
}

bool se_cells_decode(const struct se_node *node, enum se_encoding encoding, se_rect area,
		     se_gid *cells)
{
	size_t count = (size_t)area.width * area.height;

	if (node->lists_cells)
		return copy_listed(node, area, cells, count);
	return encoding == SE_CSV ? decode_csv(node, area, cells, count)
				  : decode_binary(node, encoding, cells, count);
}
