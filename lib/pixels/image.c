/* SPDX-License-Identifier: MIT */
#include "pixels/image.h"

#include <math.h>

/* Keeps the corners of the largest image within 16 bits. */
#define PIVOT_REACH 16000

static void destroy_image(void *asset)
{
	se_asset_release(((se_image *)asset)->texture);
}

se_point se_image_pivot(const se_image *image, se_pivot kind, unsigned int flip)
{
	float width = image->x.frame, height = image->y.frame;

	if (kind == SE_PIVOT_CENTRE)
		return (se_point){ width / 2, height / 2 };
	if (kind == SE_PIVOT_FEET)
		return (se_point){ width / 2, height };
	if (kind != SE_PIVOT_IMAGE || !image->has_pivot)
		return (se_point){ 0, 0 };
	return (se_point){ flip & SE_FLIP_X ? width - image->x.pivot : image->x.pivot,
			   flip & SE_FLIP_Y ? height - image->y.pivot : image->y.pivot };
}

static void note_pivot(struct se_image_axis *axis, se_pivot kind, bool flipped, float pivot)
{
	axis->corner[kind][flipped] = (int16_t)(se_axis_start(axis, flipped) - (int)floorf(pivot));
	axis->fine_pivot[kind][flipped] = (int32_t)floorf(pivot * 65536);
}

static void find_corners(se_image *image)
{
	for (se_pivot kind = 0; kind < SE_PIVOT_KINDS; kind++) {
		for (int flipped = 0; flipped < 2; flipped++) {
			se_point pivot =
				se_image_pivot(image, kind, flipped * (SE_FLIP_X | SE_FLIP_Y));

			note_pivot(&image->x, kind, flipped, pivot.x);
			note_pivot(&image->y, kind, flipped, pivot.y);
		}
	}
}

static bool lies_within(se_rect part, int width, int height)
{
	return part.x >= 0 && part.y >= 0 && part.width >= 1 && part.height >= 1 &&
	       part.width <= width - part.x && part.height <= height - part.y;
}

static bool require_within(const struct se_picture *picture, se_rect part, int width, int height)
{
	return lies_within(part, width, height) ||
	       se_fail(picture->asset.se, "%s: a part of %dx%d at %d,%d is not within %dx%d",
		       se_picture_name(picture), part.width, part.height, part.x, part.y, width,
		       height);
}

se_image *se_image_cut_trimmed(struct se_picture *picture, se_rect part, se_rect frame)
{
	se_rect in_frame = { frame.x, frame.y, part.width, part.height };
	se_image *image;

	if (!picture || !require_within(picture, part, picture->width, picture->height) ||
	    !se_picture_size_ok(picture->asset.se, se_picture_name(picture), frame.width,
				frame.height) ||
	    !require_within(picture, in_frame, frame.width, frame.height))
		return NULL;
	image = se_asset_create(picture->asset.se, sizeof(*image), destroy_image);
	if (!image)
		return NULL;
	image->texture = se_texture_get(picture, part, false);
	if (!image->texture) {
		se_asset_release(image);
		return NULL;
	}
	if (!picture->canvas.buffer.handle &&
	    MAX(part.width, part.height) <= DRM_SPRITEENGINE_MAX_SPRITE)
		image->ordinary_in = picture->asset.se;
	image->x =
		(struct se_image_axis){ .size = part.width, .frame = frame.width, .trim = frame.x };
	image->y = (struct se_image_axis){ .size = part.height,
					   .frame = frame.height,
					   .trim = frame.y };
	find_corners(image);
	return image;
}

se_image *se_image_cut(struct se_picture *picture, se_rect part)
{
	return se_image_cut_trimmed(picture, part, (se_rect){ 0, 0, part.width, part.height });
}

se_image *se_image_copy(const se_image *image)
{
	se_image *copy = se_asset_create(image->asset.se, sizeof(*copy), destroy_image);
	struct se_asset asset;

	if (!copy)
		return NULL;
	asset = copy->asset;
	*copy = *image;
	copy->asset = asset;
	se_asset_hold(copy->texture);
	return copy;
}

/* Takes over the caller's reference to the picture. */
static se_image *whole_picture(struct se_picture *picture)
{
	se_image *image = NULL;

	if (picture)
		image = se_image_cut(picture, (se_rect){ 0, 0, picture->width, picture->height });
	se_asset_release(picture);
	return image;
}

se_image *se_image_load(se_engine *se, const char *path)
{
	return whole_picture(se_picture_load(se, path, 0));
}

se_image *se_image_create(se_engine *se, se_pixels pixels)
{
	return whole_picture(se_picture_create(se, pixels));
}

se_image *se_canvas_create(se_engine *se, int width, int height)
{
	if (!se_usable(se))
		return NULL;
	if (lies_within((se_rect){ 0, 0, width, height }, SE_MAX_CANVAS_SIDE, SE_MAX_CANVAS_SIDE))
		return whole_picture(se_picture_create_canvas(se, width, height));
	se_fail(se, "se_canvas_create: %dx%d is not within 1x1 to %dx%d", width, height,
		SE_MAX_CANVAS_SIDE, SE_MAX_CANVAS_SIDE);
	return NULL;
}

void se_image_update(se_image *image, se_pixels pixels)
{
	if (image && se_usable(image->asset.se) &&
	    se_picture_update(image->texture->picture, pixels))
		se_textures_refresh(image->texture->picture);
}

se_image *se_image_blank(se_engine *se, int width, int height)
{
	se_colour nothing = 0;
	struct se_picture *pixel = se_picture_create(se, (se_pixels){ 1, 1, .colours = &nothing });
	se_image *blank = se_image_cut_trimmed(pixel, (se_rect){ 0, 0, 1, 1 },
					       (se_rect){ 0, 0, width, height });

	se_asset_release(pixel);
	return blank;
}

se_image *se_image_crop(const se_image *image, se_rect part)
{
	const struct se_texture *texture = image ? image->texture : NULL;
	struct se_bounds kept;

	if (!texture || !require_within(texture->picture, part, image->x.frame, image->y.frame))
		return NULL;
	kept = se_bounds_overlap(se_bounds_of(part),
				 se_bounds_of((se_rect){ image->x.trim, image->y.trim,
							 image->x.size, image->y.size }));
	if (!se_bounds_empty(kept))
		return se_image_cut_trimmed(texture->picture,
					    (se_rect){ texture->part.x + kept.left - image->x.trim,
						       texture->part.y + kept.top - image->y.trim,
						       kept.right - kept.left,
						       kept.bottom - kept.top },
					    (se_rect){ kept.left - part.x, kept.top - part.y,
						       part.width, part.height });

	/* All of this part was trimmed away. */
	return se_image_blank(image->asset.se, part.width, part.height);
}

void se_image_free(se_image *image)
{
	se_asset_release(image);
}

int se_image_width(const se_image *image)
{
	return image ? image->x.frame : 0;
}

int se_image_height(const se_image *image)
{
	return image ? image->y.frame : 0;
}

void se_image_set_pivot(se_image *image, float x, float y)
{
	if (!image)
		return;
	if (!(fabsf(x) <= PIVOT_REACH && fabsf(y) <= PIVOT_REACH)) {
		se_fail(image->asset.se, "se_image_set_pivot: %g,%g is over %d pixels away", x, y,
			PIVOT_REACH);
		return;
	}
	image->has_pivot = true;
	image->x.pivot = x;
	image->y.pivot = y;
	find_corners(image);
}

static se_colour texture_pixel(const struct se_texture *texture, int x, int y)
{
	const struct se_surface *canvas = &texture->picture->canvas;

	x += texture->part.x;
	y += texture->part.y;
	if (!canvas->buffer.handle)
		return se_picture_pixel(texture->picture, x, y);
	return se_unpremultiply(((const uint32_t *)canvas->buffer.map)[y * canvas->pitch / 4 + x]);
}

bool se_image_read(const se_image *image, se_colour *pixels)
{
	if (!image ||
	    (image->texture->picture->canvas.buffer.handle && !se_finish(image->asset.se)))
		return false;
	for (int y = -image->y.trim; y < image->y.frame - image->y.trim; y++) {
		for (int x = -image->x.trim; x < image->x.frame - image->x.trim; x++) {
			bool kept = x >= 0 && x < image->x.size && y >= 0 && y < image->y.size;

			*pixels++ = kept ? texture_pixel(image->texture, x, y) : 0;
		}
	}
	return true;
}
