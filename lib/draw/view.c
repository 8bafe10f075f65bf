/* SPDX-License-Identifier: MIT */
#include "pixels/image.h"

static struct se_bounds whole_target(const struct se_view *view)
{
	return (struct se_bounds){ 0, 0, view->target->width, view->target->height };
}

static void set_clip(se_engine *se, struct se_bounds wanted)
{
	struct se_view *view = &se->view;

	se_list_end_run(se);
	view->clip = se_bounds_overlap(se_bounds_overlap(wanted, se_bounds_of(view->area)),
				       whole_target(view));
	if (se_bounds_empty(view->clip))
		view->clip = (struct se_bounds){ 0 };
}

void se_target(se_engine *se, se_image *image)
{
	struct se_picture *canvas = image ? image->texture->picture : NULL;
	struct se_picture *previous;

	if (!se_usable(se))
		return;
	if (canvas && (image->asset.se != se || image->x.size != canvas->canvas.width ||
		       image->y.size != canvas->canvas.height)) {
		se_fail(se, "se_target: the image is not a whole canvas of this engine");
		return;
	}
	se_list_end_run(se);
	previous = se->view.canvas;
	se->view.canvas = se_asset_hold(canvas);
	se->view.target = canvas ? &canvas->canvas : se_screen(se);
	se_asset_release(previous);
	se_view_reset(se);
}

void se_view(se_engine *se, se_rect area)
{
	if (!se_usable(se))
		return;
	se->view.area = area;
	set_clip(se, se_bounds_of(area));
	se->view.order = SE_SORT_NONE;
	se_camera(se, 0, 0);
}

void se_view_reset(se_engine *se)
{
	if (se_usable(se))
		se_view(se, (se_rect){ 0, 0, se->view.target->width, se->view.target->height });
}

void se_camera(se_engine *se, float x, float y)
{
	if (!se)
		return;
	se->view.camera = (se_point){ x, y };
	se->view.snap_x = se_snap_origin((double)se->view.area.x - x);
	se->view.snap_y = se_snap_origin((double)se->view.area.y - y);
}

static int saturating_sum(int a, int b)
{
	return (int)SE_CLAMP((int64_t)a + b, INT32_MIN, INT32_MAX);
}

void se_clip(se_engine *se, se_rect area)
{
	if (!se_usable(se))
		return;
	area.x = saturating_sum(area.x, se->view.area.x);
	area.y = saturating_sum(area.y, se->view.area.y);
	set_clip(se, se_bounds_of(area));
}

void se_sort(se_engine *se, se_order order)
{
	if (!se_usable(se))
		return;
	se_list_end_run(se);
	se->view.order = order;
}

struct se_extent se_view_extent(const se_engine *se)
{
	const struct se_view *view = &se->view;
	double x = (double)view->camera.x - view->area.x, y = (double)view->camera.y - view->area.y;

	return (struct se_extent){ x + view->clip.left - 1, y + view->clip.top - 1,
				   x + view->clip.right + 1, y + view->clip.bottom + 1 };
}

bool se_blend_ok(se_engine *se, unsigned int blend)
{
	return blend <= SE_BLEND_COPY || se_fail(se, "there is no blend mode %u", blend);
}
