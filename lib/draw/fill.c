/* SPDX-License-Identifier: MIT */
/* Flat colour: boxes, which are sprites, and fills of the whole view, which are passes. */
#include "pixels/image.h"

#include <math.h>

bool se_boxes_prepare(se_engine *se)
{
	static const uint8_t row[DRM_SPRITEENGINE_MAX_TARGET];
	const se_colour white = SE_WHITE;

	se->white = se_image_create(se, (se_pixels){ .width = sizeof(row),
						     .height = 1,
						     .indices = row,
						     .palette = &white,
						     .palette_size = 1 });
	return se->white;
}

void se_draw_box(se_engine *se, se_box box)
{
	struct se_listed_sprite *sprite;
	const struct se_view *view;
	int64_t left, top, right, bottom;

	if (!se_usable(se) || !se_blend_ok(se, box.blend) ||
	    isnan(box.x + box.y + box.width + box.height))
		return;
	view = &se->view;

	/* The size is rounded apart from the position, so that a moving box keeps it. */
	left = se_snap(view->snap_x, box.x);
	top = se_snap(view->snap_y, box.y);
	right = MIN(left + se_snap(se_snap_origin(0), MAX(box.width, 0)), view->clip.right);
	bottom = MIN(top + se_snap(se_snap_origin(0), MAX(box.height, 0)), view->clip.bottom);
	left = MAX(left, view->clip.left);
	top = MAX(top, view->clip.top);
	if (left >= right || top >= bottom)
		return;

	sprite = se_list_add_sprite(se,
				    box.z + (view->order == SE_SORT_FEET ? box.y + box.height : 0));
	if (!sprite)
		return;
	*sprite = (struct se_listed_sprite){
		.record = {
			.x = (int16_t)left,
			.y = (int16_t)top,
			.width = right - left,
			.height = bottom - top,
			.source = se->white->texture->source,
			.tint = se_premultiply(box.colour),
			.flags = DRM_SPRITEENGINE_SPRITE_BLEND(box.blend),
		},
		.pinned = true,
	};
	/* Every row is the one white row. */
	sprite->record.source.pitch = 0;
	se_list_charge(&se->list, &sprite->record, 0);
}

void se_fill(se_engine *se, se_colour colour, se_blend blend)
{
	struct se_command *command;

	if (!se_usable(se) || !se_blend_ok(se, blend))
		return;
	se_list_end_run(se);
	if (!(colour >> 24) && blend != SE_BLEND_COPY)
		return;
	command = se_list_add(se, SE_COMMAND_FILL, se->view.clip);
	if (!command)
		return;
	command->pass.kind = DRM_SPRITEENGINE_KIND_FILL;
	command->pass.blend = blend;
	command->pass.tint = se_premultiply(colour);
}

void se_clear(se_engine *se, se_colour colour)
{
	const struct se_view *view;

	if (!se_usable(se))
		return;
	view = &se->view;
	if (view->clip.right - view->clip.left < view->target->width ||
	    view->clip.bottom - view->clip.top < view->target->height) {
		se_fill(se, colour, SE_BLEND_COPY);
		return;
	}
	/* The card clears as it goes for nothing, and the screen shows that as black. */
	se_list_add(se, SE_COMMAND_CLEAR, view->clip);
	if (colour >> 24 && (view->canvas || colour != SE_BLACK))
		se_fill(se, colour, SE_BLEND_COPY);
}

void se_fade(se_engine *se, se_colour colour, float amount)
{
	se_fill(se, (colour & ~SE_OPAQUE) | se_unit_to_byte(amount) << 24, SE_BLEND_OVER);
}
