// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Copyright The spriteengine authors */

#include "spriteengine_job.h"

#define TYPE_BIT(name) (1u << DRM_SPRITEENGINE_TYPE_##name)

#define SUBMIT_FLAGS                                                            \
	(DRM_SPRITEENGINE_SUBMIT_LOAD | DRM_SPRITEENGINE_SUBMIT_PASS_COUNTERS | \
	 DRM_SPRITEENGINE_SUBMIT_NONBLOCK)
#define MAP_FLAGS                                                      \
	(DRM_SPRITEENGINE_PASS_WRAP_X | DRM_SPRITEENGINE_PASS_WRAP_Y | \
	 DRM_SPRITEENGINE_PASS_AFFINE | DRM_SPRITEENGINE_PASS_PER_LINE)

/* The first refusal sticks, and makes every later step harmless. */
struct encoding {
	struct se_job_encoder *encoder;
	const struct drm_spriteengine_submit *submit;
	const void *target;
	int error;
};

static void refuse(struct encoding *e, int error, const char *reason)
{
	if (e->error)
		return;
	e->error = error;
	e->encoder->reason = reason;
}

static void require(struct encoding *e, bool condition, const char *reason)
{
	if (!condition)
		refuse(e, -EINVAL, reason);
}

static bool within(__u32 value, __u32 least, __u32 most)
{
	return value >= least && value <= most;
}

static bool power_of_two(__u32 value)
{
	return !(value & (value - 1));
}

/* Returns the identity of the object bound, if any. */
static const void *bind_object(struct encoding *e, struct drm_spriteengine_binding binding,
			       __u32 types, struct se_hw_buffer *buffer)
{
	struct se_job_object object;

	require(e, binding.handle || !binding.offset, "a binding has an offset but no object");
	require(e, !(binding.offset % SE_HW_BASE_ALIGN), "an offset is not a multiple of 256");
	if (e->error || !binding.handle)
		return NULL;

	buffer->base = binding.offset;
	if (!e->encoder->look_up(e->encoder->context, binding.handle, &object, &buffer->base)) {
		refuse(e, -ENOENT, "a handle names no object");
		return NULL;
	}
	require(e, types & (1u << object.type), "an object has the wrong type for its binding");
	require(e, binding.offset < object.size, "an offset lies past the end of its object");
	require(e, object.identity != e->target, "a job reads its own target");
	buffer->limit = object.size - binding.offset;
	return object.identity;
}

static bool is_bound(struct drm_spriteengine_binding binding)
{
	return binding.handle || binding.offset;
}

static bool has_steps(const struct drm_spriteengine_transform *t)
{
	return t->du_dx || t->dv_dx || t->du_dy || t->dv_dy;
}

static bool has_placement(const struct drm_spriteengine_pass *pass)
{
	return pass->placement.u || pass->placement.v || has_steps(&pass->placement);
}

static bool has_map_fields(const struct drm_spriteengine_pass *pass)
{
	return pass->flags || pass->map_width || pass->map_height || pass->tile_width ||
	       pass->tile_height || has_placement(pass);
}

static bool has_sprite_fields(const struct drm_spriteengine_pass *pass)
{
	return pass->first_sprite || pass->sprite_count;
}

static void check_fill(struct encoding *e, const struct drm_spriteengine_pass *pass)
{
	require(e, !has_map_fields(pass) && !has_sprite_fields(pass) && !pass->colours,
		"a fill has fields of another kind of pass");
	require(e,
		!is_bound(pass->image) && !is_bound(pass->palette) && !is_bound(pass->list) &&
			!is_bound(pass->index) && !is_bound(pass->transforms),
		"a fill binds an object");
}

static void encode_pixels(struct encoding *e, const struct drm_spriteengine_pass *pass,
			  struct se_hw_pass *out)
{
	bind_object(e, pass->image, TYPE_BIT(IMAGE) | TYPE_BIT(TARGET), &out->image);
	bind_object(e, pass->palette, TYPE_BIT(PALETTE), &out->palette);
	require(e, pass->colours <= SE_HW_MAX_COLOURS, "a colour table has over 1024 entries");
	require(e, pass->colours <= out->palette.limit / sizeof(__u32),
		"the palette is too small for the colour table");
	out->colours = pass->colours;
}

static void encode_sprites(struct encoding *e, const struct drm_spriteengine_pass *pass,
			   struct se_hw_pass *out)
{
	__u64 end = (__u64)pass->first_sprite + pass->sprite_count;

	require(e, !has_map_fields(pass) && !pass->blend && !pass->tint,
		"a sprite pass has fields of another kind of pass");
	require(e, end <= SE_HW_MAX_SPRITES, "a sprite's number is 2^20 or more");

	encode_pixels(e, pass, out);
	bind_object(e, pass->list, TYPE_BIT(SPRITE_LIST), &out->list);
	bind_object(e, pass->index, TYPE_BIT(SPRITE_LIST), &out->index);
	bind_object(e, pass->transforms, TYPE_BIT(TABLE), &out->transforms);
	require(e, end * sizeof(struct se_hw_sprite) <= out->list.limit,
		"the list is too small for the sprites");
	require(e, end * sizeof(struct se_hw_extent) <= out->index.limit,
		"the index is too small for the sprites' extents");

	out->first = pass->first_sprite;
	out->end = end;
}

static void check_affine_map(struct encoding *e, const struct drm_spriteengine_pass *pass)
{
	require(e, power_of_two(pass->tile_width) && power_of_two(pass->tile_height),
		"an affine map's tile size is not a power of two");
	require(e, !(pass->flags & DRM_SPRITEENGINE_PASS_WRAP_X) || power_of_two(pass->map_width),
		"an affine map wraps at a width that is not a power of two");
	require(e, !(pass->flags & DRM_SPRITEENGINE_PASS_WRAP_Y) || power_of_two(pass->map_height),
		"an affine map wraps at a height that is not a power of two");
}

static void encode_line_table(struct encoding *e, const struct drm_spriteengine_pass *pass,
			      struct se_hw_pass *out)
{
	__u32 height = e->submit->height;
	__u32 bottom = pass->clip_bottom < height ? pass->clip_bottom : height;
	__u32 rows = bottom > pass->clip_top ? bottom - pass->clip_top : 0;

	require(e, !has_placement(pass), "a map has both a line table and a placement");
	bind_object(e, pass->transforms, TYPE_BIT(TABLE), &out->transforms);
	require(e, rows * sizeof(struct se_hw_transform_entry) <= out->transforms.limit,
		"the line table is too small for the rows drawn");
}

static void encode_placement(struct encoding *e, const struct drm_spriteengine_pass *pass,
			     struct se_hw_pass *out)
{
	const struct drm_spriteengine_transform *t = &pass->placement;

	require(e, !is_bound(pass->transforms), "a map binds a line table but is not per line");
	require(e, (pass->flags & DRM_SPRITEENGINE_PASS_AFFINE) || !has_steps(t),
		"a map has a transform but is not affine");
	out->placement =
		(struct se_hw_transform){ t->u, t->v, t->du_dx, t->dv_dx, t->du_dy, t->dv_dy };
}

static void encode_map(struct encoding *e, const struct drm_spriteengine_pass *pass,
		       struct se_hw_pass *out)
{
	require(e, !has_sprite_fields(pass), "a map has fields of another kind of pass");
	require(e, !(pass->flags & ~MAP_FLAGS), "a map has unknown flags");
	require(e, pass->map_width && pass->map_height, "a map has no cells");
	require(e,
		within(pass->tile_width, 1, SE_HW_MAX_TILE) &&
			within(pass->tile_height, 1, SE_HW_MAX_TILE),
		"a tile's size is not 1 to 256");
	if (pass->flags & DRM_SPRITEENGINE_PASS_AFFINE)
		check_affine_map(e, pass);

	encode_pixels(e, pass, out);
	bind_object(e, pass->list, TYPE_BIT(TILE_MAP), &out->list);
	bind_object(e, pass->index, TYPE_BIT(TABLE), &out->index);
	require(e, (__u64)pass->map_width * pass->map_height * sizeof(__u32) <= out->list.limit,
		"the tile map is too small for the cells");
	if (pass->flags & DRM_SPRITEENGINE_PASS_PER_LINE)
		encode_line_table(e, pass, out);
	else
		encode_placement(e, pass, out);

	out->flags |= pass->flags << SE_HW_PASS_FLAGS_WRAP_X_SHIFT;
	out->tile_last_x = pass->tile_width - 1;
	out->tile_last_y = pass->tile_height - 1;
	out->first = pass->map_width;
	out->end = pass->map_height;
}

static void encode_pass(struct encoding *e, const struct drm_spriteengine_pass *pass,
			struct se_hw_pass *out)
{
	require(e, pass->blend <= DRM_SPRITEENGINE_BLEND_COPY, "unknown blend mode");
	require(e, pass->clip_left <= pass->clip_right && pass->clip_top <= pass->clip_bottom,
		"a clip rectangle is inside out");
	require(e, !pass->placement.pad[0] && !pass->placement.pad[1], "padding is not zero");

	*out = (struct se_hw_pass){
		.flags = SE_HW_PUT(PASS_FLAGS_KIND, pass->kind) |
			 SE_HW_PUT(PASS_FLAGS_BLEND, pass->blend),
		.clip_left = pass->clip_left,
		.clip_top = pass->clip_top,
		.clip_right = pass->clip_right,
		.clip_bottom = pass->clip_bottom,
		.offset_x = pass->offset_x,
		.offset_y = pass->offset_y,
		.tint = pass->tint,
	};

	switch (pass->kind) {
	case DRM_SPRITEENGINE_KIND_FILL:
		check_fill(e, pass);
		break;
	case DRM_SPRITEENGINE_KIND_MAP:
		encode_map(e, pass, out);
		break;
	case DRM_SPRITEENGINE_KIND_SPRITES:
		encode_sprites(e, pass, out);
		break;
	default:
		refuse(e, -EINVAL, "unknown kind of pass");
	}
}

static void encode_target(struct encoding *e, struct se_hw_job *out)
{
	const struct drm_spriteengine_submit *submit = e->submit;

	require(e, !(submit->flags & ~SUBMIT_FLAGS), "the job has unknown flags");
	require(e, submit->pass_count <= SE_HW_MAX_PASSES, "the job has over 256 passes");
	require(e,
		within(submit->width, 1, SE_HW_MAX_TARGET) &&
			within(submit->height, 1, SE_HW_MAX_TARGET),
		"the target's size is not 1 to 2048");
	require(e, !(submit->pitch % SE_HW_LINE_BYTES), "the pitch is not a multiple of 32");
	require(e, within(submit->pitch, submit->width * sizeof(__u32), 0xffff),
		"the pitch is less than a row, or 65536 or more");

	*out = (struct se_hw_job){
		.width = submit->width,
		.height = submit->height,
		.pitch = submit->pitch,
		.passes = submit->pass_count,
		.flags = submit->flags & DRM_SPRITEENGINE_SUBMIT_LOAD ? SE_HW_JOB_FLAGS_LOAD : 0,
	};
	e->target = bind_object(e, submit->target, TYPE_BIT(TARGET), &out->target);
	require(e, submit->height * submit->pitch <= out->target.limit,
		"the target is too small for the picture");
}

int se_job_encode(struct se_job_encoder *encoder, const struct drm_spriteengine_submit *submit,
		  const struct drm_spriteengine_pass *passes, struct se_encoded_job *out)
{
	struct encoding e = { .encoder = encoder, .submit = submit };

	encoder->reason = NULL;
	encoder->pass = -1;
	encode_target(&e, &out->job);
	for (int i = 0; !e.error && i < out->job.passes; i++) {
		encoder->pass = i;
		encode_pass(&e, &passes[i], &out->passes[i]);
	}
	return e.error;
}
