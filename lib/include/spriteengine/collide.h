/* SPDX-License-Identifier: MIT */
/*
 * Pixel-exact collisions. Include <spriteengine.h>. They are worked out on the CPU, in the world,
 * so they answer at once and owe nothing to the camera or to what was drawn.
 */
#ifndef SPRITEENGINE_COLLIDE_H
#define SPRITEENGINE_COLLIDE_H

#define SE_ALL_GROUPS 0xffffffffu

/* The most that a scaled, sheared or turned sprite may cover on either axis. */
#define SE_MAX_BODY_SIDE 16384

/*
 * Give a sprite, a box or a layer. A body is the pixels that it would cover if drawn with the
 * camera at 0, 0, less those that are wholly transparent in the image's own colours.
 */
typedef struct se_body {
	se_sprite sprite;
	se_box box;
	const se_layer *layer;
	const se_layer_style *style; /* where the layer lies; at 0, 0 if omitted */
	const struct se_map_layer *map_layer; /* a tile layer, visible or not */

	uint32_t id; /* the sprite's if omitted */
	uint32_t groups; /* a bit for each group that it is in; 1 if omitted */
} se_body;

/* Whether two bodies share a pixel, whatever their ids and groups. Two layers never do. */
bool se_touching(se_engine *se, se_body first, se_body second);

typedef struct se_cell_hit {
	int column, row;
	se_cell cell; /* of a map, an se_gid */
} se_cell_hit;

/* Counts the cells of a layer that a body touches, and gives as many as fit, back to front. */
size_t se_touched_cells(se_engine *se, se_body body, se_body layer, se_cell_hit *hits, size_t room);

/* Many bodies, indexed so that a query looks only at those nearby. */
typedef struct se_space se_space;

se_space *se_space_create(se_engine *se);
void se_space_free(se_space *space);

/* Bodies do not move: clear the space and add them again. A layer's cells are read when asked. */
void se_space_clear(se_space *space);
void se_space_add(se_space *space, se_body body);
void se_space_add_sprites(se_space *space, const se_sprite *sprites, size_t count, uint32_t groups);

typedef struct se_hit {
	uint32_t id;
	uint32_t index; /* how many bodies were added before it */
} se_hit;

typedef struct se_hits {
	const se_hit *items;
	size_t count;
} se_hits;

typedef struct se_pair {
	se_hit first, second;
} se_pair;

typedef struct se_pairs {
	const se_pair *items;
	size_t count;
} se_pairs;

/*
 * Bodies with the same id, other than 0, are parts of one thing and never hit each other. Results
 * come in an order that is repeatable but means nothing, and last until that function's next call.
 */

/* The bodies in any of these groups that a body touches. */
se_hits se_space_hits(se_space *space, se_body body, uint32_t groups);

/* Every touching pair with one body in the first groups and the other in the second, once. */
se_pairs se_space_pairs(se_space *space, uint32_t first_groups, uint32_t second_groups);

#endif
