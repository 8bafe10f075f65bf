/* SPDX-License-Identifier: MIT */
/* Places a layer in the view, as one or more map passes. */
#include "draw/cost.h"
#include "tiles/tiles.h"

#include <math.h>

/* Keeps any one pass far inside the card's watchdog. */
#define MAX_PASS_CLOCKS (1 << 22)

/* Line tables start on a binding's alignment. */
#define LINE_ALIGN (DRM_SPRITEENGINE_OFFSET_ALIGN / sizeof(struct drm_spriteengine_transform))

/* An affine position has 16 signed bits. */
#define AFFINE_REACH 32768

struct placing {
	const se_layer_style *style;
	int64_t width, height; /* of the layer, in pixels */
	struct se_matrix to_layer; /* from the target */
	bool affine;
};

static bool is_power_of_two(int value)
{
	return !(value & (value - 1));
}

static bool can_be_affine(const se_layer *layer, const struct placing *placing)
{
	const se_tileset *tileset = layer->tileset;
	const se_layer_style *style = placing->style;
	se_engine *se = layer->asset.se;

	if (!is_power_of_two(tileset->tile_width) || !is_power_of_two(tileset->tile_height) ||
	    (style->wrap_x && !is_power_of_two(layer->columns)) ||
	    (style->wrap_y && !is_power_of_two(layer->rows)))
		return se_fail(
			se,
			"se_draw_layer: a transformed layer needs powers of two for its tiles"
			" (%dx%d) and for the cells (%dx%d) of an axis that wraps",
			tileset->tile_width, tileset->tile_height, layer->columns, layer->rows);
	return MAX(placing->width, placing->height) <= AFFINE_REACH ||
	       se_fail(se, "se_draw_layer: a transformed layer is at most %d pixels a side",
		       AFFINE_REACH);
}

/* False if the layer has shrunk to nothing. */
static bool place(const struct se_view *view, struct placing *placing)
{
	const se_layer_style *style = placing->style;
	struct se_matrix to_target = se_matrix_of(style->scale, style->shear, style->angle);
	double left = view->area.x - view->camera.x * (1.0 + style->parallax.x_less_one);
	double top = view->area.y - view->camera.y * (1.0 + style->parallax.y_less_one);
	se_point pivot = style->pivot;

	placing->affine = style->lines || !se_matrix_only_moves(&to_target);
	se_matrix_pin(&to_target, pivot.x, pivot.y, (double)se_snap(se_snap_origin(left), style->x),
		      (double)se_snap(se_snap_origin(top), style->y));
	return se_matrix_invert(&to_target, &placing->to_layer) || style->lines;
}

/* A scroll that the card's 32 bits can hold, and that shows the same. */
static int32_t whole_scroll(double position, int64_t size, bool wrap)
{
	int64_t scroll = se_snap(se_snap_origin(0), position);

	return (int32_t)(wrap ? scroll % size : SE_CLAMP(scroll, -AFFINE_REACH, size));
}

/* The placement for these pixels, with (0, 0) at the target's column 0 and their first row. */
static struct drm_spriteengine_transform
placement(const struct placing *placing, const struct se_matrix *to_layer, struct se_bounds pixels)
{
	const se_layer_style *style = placing->style;
	struct se_extent seen;

	if (!placing->affine)
		return (struct drm_spriteengine_transform){
			.u = whole_scroll(to_layer->x0, placing->width, style->wrap_x),
			.v = whole_scroll(to_layer->y0 + pixels.top, placing->height,
					  style->wrap_y),
		};

	/* From far enough away, positions would come round and show the layer again. */
	seen = se_matrix_samples(to_layer, pixels);
	if (!style->wrap_x && !(seen.right >= 0 && seen.left < (double)placing->width))
		return (struct drm_spriteengine_transform){ .u = -1 };
	if (!style->wrap_y && !(seen.bottom >= 0 && seen.top < (double)placing->height))
		return (struct drm_spriteengine_transform){ .v = -1 };
	return se_matrix_sampler(to_layer, 0, pixels.top);
}

static struct se_matrix row_matrix(const struct se_view *view, const struct placing *placing, int y)
{
	const se_layer_style *style = placing->style;
	struct se_matrix to_layer = placing->to_layer;
	int row = y - view->area.y;

	if (style->lines) {
		se_line line = style->lines[row];

		to_layer = (struct se_matrix){ .xx = line.step.x, .yx = line.step.y };
		se_matrix_pin(&to_layer, view->area.x, 0, line.start.x, line.start.y);
	}
	if (style->line_scroll) {
		to_layer.x0 += style->line_scroll[row].x;
		to_layer.y0 += style->line_scroll[row].y;
	}
	return to_layer;
}

static bool write_line_table(se_engine *se, const struct placing *placing, struct se_bounds strip,
			     struct drm_spriteengine_pass *pass)
{
	struct se_draw_list *list = &se->list;
	size_t first = roundup(list->transforms.count, LINE_ALIGN);

	if (!SE_ARRAY_RESERVE(list->transforms, first + strip.bottom - strip.top))
		return se_fail_memory(se);
	list->transforms.count = first;
	pass->transforms.offset = first * sizeof(struct drm_spriteengine_transform);

	for (int y = strip.top; y < strip.bottom; y++) {
		struct se_matrix to_layer = row_matrix(&se->view, placing, y);
		struct drm_spriteengine_transform *line =
			&list->transforms.items[list->transforms.count++];

		*line = placement(placing, &to_layer,
				  (struct se_bounds){ strip.left, y, strip.right, y + 1 });
		/* The card goes on to add the row's distance from the top of the strip. */
		line->du_dy = line->dv_dy = 0;
		if (!placing->affine)
			line->v -= y - strip.top;
	}
	return true;
}

static struct drm_spriteengine_pass
describe_pass(const se_layer *layer, const struct placing *placing, struct se_bounds clip)
{
	const se_layer_style *style = placing->style;

	return (struct drm_spriteengine_pass){
		.kind = DRM_SPRITEENGINE_KIND_MAP,
		.flags = (style->wrap_x ? DRM_SPRITEENGINE_PASS_WRAP_X : 0) |
			 (style->wrap_y ? DRM_SPRITEENGINE_PASS_WRAP_Y : 0) |
			 (placing->affine ? DRM_SPRITEENGINE_PASS_AFFINE : 0) |
			 (style->lines || style->line_scroll ? DRM_SPRITEENGINE_PASS_PER_LINE : 0),
		.blend = style->blend,
		.tint = se_tint_word(style->tint, style->fade),
		.clip_left = clip.left,
		.clip_top = clip.top,
		.clip_right = clip.right,
		.clip_bottom = clip.bottom,
		.offset_y = (int16_t)clip.top,
		.map_width = layer->columns,
		.map_height = layer->rows,
		.tile_width = layer->tileset->tile_width,
		.tile_height = layer->tileset->tile_height,
	};
}

static void add_strip(se_engine *se, se_layer *layer, const struct placing *placing,
		      struct se_bounds strip)
{
	struct drm_spriteengine_pass pass = describe_pass(layer, placing, strip);
	struct se_command *command;

	if (!(pass.flags & DRM_SPRITEENGINE_PASS_PER_LINE))
		pass.placement = placement(placing, &placing->to_layer, strip);
	else if (!write_line_table(se, placing, strip, &pass))
		return;
	command = se_list_add(se, SE_COMMAND_LAYER, strip);
	if (command) {
		command->pass = pass;
		command->layer = layer;
	}
}

/* Narrows the clip to where a layer that only scrolls lies, on the axes that do not wrap. */
static struct se_bounds visible_part(const struct placing *placing, struct se_bounds clip)
{
	const se_layer_style *style = placing->style;
	struct se_bounds part = clip;

	if (placing->affine || style->line_scroll)
		return clip;
	if (!style->wrap_x) {
		part.left = -whole_scroll(placing->to_layer.x0, placing->width, false);
		part.right = part.left + (int)placing->width;
	}
	if (!style->wrap_y) {
		part.top = -whole_scroll(placing->to_layer.y0, placing->height, false);
		part.bottom = part.top + (int)placing->height;
	}
	return se_bounds_overlap(part, clip);
}

void se_draw_layer(se_engine *se, se_layer *layer, se_layer_style style)
{
	struct placing placing = { .style = &style };
	struct drm_spriteengine_pass whole;
	struct se_bounds clip;
	int strip_rows;

	if (!se_usable(se) || !layer || !se_blend_ok(se, style.blend))
		return;
	if (layer->asset.se != se) {
		se_fail(se, "se_draw_layer: the layer belongs to another engine");
		return;
	}
	se_list_end_run(se);
	placing.width = (int64_t)layer->columns * layer->tileset->tile_width;
	placing.height = (int64_t)layer->rows * layer->tileset->tile_height;
	if (!place(&se->view, &placing) || (placing.affine && !can_be_affine(layer, &placing)))
		return;
	clip = visible_part(&placing, se->view.clip);
	if (se_bounds_empty(clip))
		return;

	whole = describe_pass(layer, &placing, clip);
	strip_rows = (int)(MAX_PASS_CLOCKS / se_map_row_cost(&whole));
	for (int top = clip.top; top < clip.bottom; top += strip_rows)
		add_strip(se, layer, &placing,
			  (struct se_bounds){ clip.left, top, clip.right,
					      MIN(top + strip_rows, clip.bottom) });
}
