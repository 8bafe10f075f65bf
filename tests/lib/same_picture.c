/* SPDX-License-Identifier: MIT */
/* same_picture EXPECTED.png ACTUAL.png says where two pictures first differ, and then fails. */
#include <png.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t *load(const char *path, png_image *image)
{
	uint32_t *pixels = NULL;

	*image = (png_image){ .version = PNG_IMAGE_VERSION };
	if (png_image_begin_read_from_file(image, path)) {
		image->format = PNG_FORMAT_BGRA;
		pixels = calloc((size_t)image->width * image->height, sizeof(*pixels));
	}
	if (!pixels || !png_image_finish_read(image, NULL, pixels, 0, NULL)) {
		fprintf(stderr, "%s: %s\n", path, image->message);
		exit(2);
	}
	return pixels;
}

int main(int count, char **arguments)
{
	png_image wanted, seen;
	uint32_t *expected, *actual, at = 0;
	int status = 1;

	if (count != 3)
		return 2;
	expected = load(arguments[1], &wanted);
	actual = load(arguments[2], &seen);
	if (wanted.width != seen.width || wanted.height != seen.height) {
		fprintf(stderr, "%s is not %ux%u\n", arguments[2], wanted.width, wanted.height);
	} else {
		while (at < seen.width * seen.height && expected[at] == actual[at])
			at++;
		status = at < seen.width * seen.height;
		if (status)
			fprintf(stderr, "%s: pixel %u,%u is %08x, not %08x\n", arguments[2],
				at % seen.width, at / seen.width, actual[at], expected[at]);
	}
	free(expected);
	free(actual);
	return status;
}
