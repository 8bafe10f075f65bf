/* SPDX-License-Identifier: MIT */
/*
 * Views, sprites and rectangles. Include <spriteengine.h>.
 * Drawing goes back to front. Each frame begins black, on the whole screen, with the camera at
 * 0, 0 and no sorting.
 */
#ifndef SPRITEENGINE_DRAW_H
#define SPRITEENGINE_DRAW_H

/* Draws into a canvas from now on, or into the screen if it is NULL. Implies se_view_reset(). */
void se_target(se_engine *se, se_image *canvas);

/* Draws into this part of the target, with the camera at 0, 0 and no sorting. */
void se_view(se_engine *se, se_rect area);

/* The whole target as the view, so that positions are screen pixels: for a HUD. */
void se_view_reset(se_engine *se);

/* Puts this point of the world at the view's top left corner. */
void se_camera(se_engine *se, float x, float y);

/* Draws only inside this part of the view, until the next view. Nothing moves. */
void se_clip(se_engine *se, se_rect area);

typedef enum se_order {
	SE_SORT_NONE,
	SE_SORT_DEPTH, /* by z */
	SE_SORT_FEET, /* by the world y of the image's pivot, or else of its bottom edge, plus z */
} se_order;

/*
 * Sorts the sprites that follow, lowest first; equals keep their order. Sprites are not sorted
 * past a layer, a fill, a clip or another call of this.
 */
void se_sort(se_engine *se, se_order order);

typedef enum se_blend {
	SE_BLEND_OVER,
	SE_BLEND_ADD,
	SE_BLEND_SUBTRACT,
	SE_BLEND_MULTIPLY,
	SE_BLEND_COPY, /* replaces what is there, even with transparency */
} se_blend;

enum se_flip {
	SE_FLIP_X = 1,
	SE_FLIP_Y = 2,
};

typedef enum se_pivot {
	SE_PIVOT_IMAGE, /* the image's own pivot if it has one, otherwise as TOP_LEFT */
	SE_PIVOT_TOP_LEFT, /* this and the rest are points of the frame, and a flip is in place */
	SE_PIVOT_CENTRE,
	SE_PIVOT_FEET, /* the middle of the bottom edge */
} se_pivot;

/* Factors that are 1 when omitted and can still be 0. Make them with se_scale(). */
typedef struct se_factors {
	float x_less_one, y_less_one;
} se_factors;

static inline se_factors se_scale(float x, float y)
{
	se_factors factors = { x - 1, y - 1 };

	return factors;
}

/* The image is flipped, scaled, sheared and then turned, all about the pivot. */
typedef struct se_sprite {
	const se_image *image;
	float x, y; /* where the pivot lies in the world */
	float z; /* see se_sort() */
	uint32_t id; /* the game's own name for this sprite, or 0 */

	se_factors scale;
	se_point shear; /* x moves by shear.x for each pixel down, and y likewise */
	float angle; /* degrees clockwise */

	float fade; /* from 0, as it is, to 1, gone */
	se_colour tint; /* an SE_RGB() that multiplies the image */
	uint8_t flip; /* SE_FLIP_X, SE_FLIP_Y or both */
	uint8_t blend; /* an se_blend */
	uint8_t pivot; /* an se_pivot */
	bool pinned; /* never left out: see se_set_budget() */

	const se_palette *palette;
	int colour_base; /* the entry of that palette that stands for the image's colour 0 */
} se_sprite;

void se_draw_sprites(se_engine *se, const se_sprite *sprites, size_t count);

/* Both for se_draw() alone. The options are bytes: flip, blend, pivot and pinned. */
void se_draw_bare(se_engine *se, const se_image *image, float x, float y);
void se_draw_plain(se_engine *se, const se_image *image, float x, float y, float z, float fade,
		   se_colour tint, uint32_t id, uint32_t options);

/* With the usual fields omitted, the compiler settles these tests and builds no descriptor. */
static inline __attribute__((always_inline)) void se_draw(se_engine *se, se_sprite sprite)
{
	uint32_t options = sprite.flip | sprite.blend << 8 | (uint32_t)sprite.pivot << 16 |
			   (uint32_t)sprite.pinned << 24;
	bool bare = !(options | sprite.tint | sprite.id) & (sprite.z == 0) & (sprite.fade == 0);

	if (sprite.palette || sprite.angle != 0 || sprite.scale.x_less_one != 0 ||
	    sprite.scale.y_less_one != 0 || sprite.shear.x != 0 || sprite.shear.y != 0) {
		se_sprite whole = sprite;

		se_draw_sprites(se, &whole, 1);
	} else if (__builtin_constant_p(bare) && bare) {
		se_draw_bare(se, sprite.image, sprite.x, sprite.y);
	} else {
		se_draw_plain(se, sprite.image, sprite.x, sprite.y, sprite.z, sprite.fade,
			      sprite.tint, sprite.id, options);
	}
}

/* A rectangle in the world. It is a sprite, and sorts as one. */
typedef struct se_box {
	float x, y, width, height;
	se_colour colour;
	se_blend blend;
	float z;
} se_box;

void se_draw_box(se_engine *se, se_box box);

/* These cover the whole view. */
void se_clear(se_engine *se, se_colour colour);
void se_fill(se_engine *se, se_colour colour, se_blend blend);
void se_fade(se_engine *se, se_colour colour, float amount);

#endif
