/* SPDX-License-Identifier: MIT */
/* Collisions against brute force, over the pixels that the card itself draws for each body. */
#include "fixture.h"

#include <math.h>
#include <sys/param.h>

enum {
	FIELD_WIDTH = 200,
	FIELD_HEIGHT = 96,
	FIELD = FIELD_WIDTH * FIELD_HEIGHT,
	BODIES = 48
};

struct subject {
	se_body body;
	se_layer_style style;
	uint8_t covers[FIELD];
};

static struct subject subjects[BODIES];

/* Mostly holes, so that overlapping outlines seldom decide it. */
static se_image *make_lace(int width, int height, int one_in)
{
	se_colour pixels[150 * 32];

	for (int i = 0; i < width * height; i++)
		pixels[i] =
			roll(1, one_in) > 1 ? SE_RGBA(9, 9, 9, 0) : SE_RGBA(9, 9, 9, roll(1, 255));
	return se_image_create(se, (se_pixels){ width, height, .colours = pixels });
}

static void trace_on_card(struct subject *subject)
{
	static se_colour pixels[FIELD];
	se_image *canvas = se_canvas_create(se, FIELD_WIDTH, FIELD_HEIGHT);

	se_target(se, canvas);
	se_draw(se, subject->body.sprite);
	se_draw_box(se, subject->body.box);
	se_draw_layer(se, (se_layer *)subject->body.layer, subject->style);
	se_draw_map_layer(se, (se_map_layer *)subject->body.map_layer);
	assert_true(se_image_read(canvas, pixels));
	for (int i = 0; i < FIELD; i++)
		subject->covers[i] = pixels[i] >> 24 != 0;
	se_target(se, NULL);
	se_image_free(canvas);
}

static float roll_quarters(int least, int most)
{
	return (float)roll(4 * least, 4 * most) / 4;
}

/* Wholly within the field. */
static se_sprite roll_sprite(void)
{
	bool wide = !roll(0, 5), transformed = !wide && roll(0, 1);
	int width = wide ? roll(60, 135) : roll(1, 14), height = roll(1, 14);
	se_image *sheet = make_lace(width + 3, height + 2, roll(1, 6));
	se_image *image = se_image_crop(sheet, (se_rect){ 2, 1, width, height });
	se_sprite sprite = { .image = image, .flip = roll(0, 3) };

	sprite.pivot = wide ? SE_PIVOT_CENTRE : roll(0, 3);
	sprite.x = roll_quarters(70, 130);
	sprite.y = roll_quarters(40, 56);
	if (roll(0, 1))
		se_image_set_pivot(image, roll_quarters(0, 6), 2.5f);
	if (transformed) {
		sprite.angle = roll(0, 2) ? roll(-360, 360) : 90 * roll(0, 3);
		sprite.scale.x_less_one = (float)roll(-25, 5) / 10;
		sprite.scale.y_less_one = (float)roll(-6, 5) / 10;
		sprite.shear.x = (float)roll(-2, 2) / 10;
	}
	return sprite;
}

static void roll_subject(struct subject *subject)
{
	*subject = (struct subject){ .body.groups = roll(0, 7) };
	subject->body.id = roll(0, BODIES);
	if (roll(0, 4)) {
		subject->body.sprite = roll_sprite();
	} else {
		subject->body.box.colour = RED;
		subject->body.box.x = roll_quarters(60, 130);
		subject->body.box.y = roll_quarters(30, 60);
		subject->body.box.width = roll_quarters(0, 66);
		subject->body.box.height = roll_quarters(0, 3);
	}
	trace_on_card(subject);
}

/* Transforms here are exact in the card's fixed point. */
static void roll_layer(struct subject *subject, bool transformed)
{
	int width = transformed ? 8 : roll(1, 70), height = roll(0, 1) && width < 32 ? width : 4;
	se_tileset *tiles = se_tileset_create(se, width, height);
	se_cell cells[8 * 4];

	for (int i = 0; i < 3; i++)
		se_tileset_add(tiles, make_lace(width, height, 8));
	for (size_t i = 0; i < COUNT_OF(cells); i++) {
		cells[i] = roll(0, 3);
		cells[i] |= (se_cell)roll(0, 3) << 30;
		cells[i] |= width == height && roll(0, 1) ? SE_CELL_FLIP_DIAGONAL : 0;
	}
	*subject = (struct subject){ .body.layer = se_layer_create(tiles, 8, 4, cells) };
	se_tileset_show(tiles, 1, 3);
	subject->body.style = &subject->style;
	subject->style.x = roll_quarters(60, 100);
	subject->style.y = roll_quarters(25, 50);
	subject->style.pivot.x = roll_quarters(0, 9);
	subject->style.wrap_x = roll(0, 1);
	subject->style.wrap_y = roll(0, 1);
	if (transformed) {
		subject->style.angle = 90 * roll(0, 3);
		subject->style.scale = se_scale(roll(0, 1) ? 2 : -1, 0.5f);
		subject->style.shear.x = (float)roll(0, 1) / 2;
	}
	trace_on_card(subject);
}

static bool share_a_pixel(const struct subject *a, const struct subject *b)
{
	for (int i = 0; i < FIELD; i += 8) {
		uint64_t these, those;

		memcpy(&these, &a->covers[i], 8);
		memcpy(&those, &b->covers[i], 8);
		if (these & those)
			return !a->body.layer || !b->body.layer;
	}
	return false;
}

static int count_misplaced_pixels(const struct subject *subject)
{
	int wrong = 0;

	for (int y = 0; y < FIELD_HEIGHT; y++)
		for (int x = 0; x < FIELD_WIDTH; x++)
			wrong += se_touching(se, subject->body,
					     (se_body){ .box = { x, y, 1, 1 } }) !=
				 subject->covers[y * FIELD_WIDTH + x];
	return wrong;
}

static void a_body_is_the_pixels_that_the_card_draws(void **state)
{
	for (int round = 0; round < 120; round++) {
		if (round % 4)
			roll_subject(subjects);
		else
			roll_layer(subjects, round % 8);
		assert_int_equal(count_misplaced_pixels(subjects), 0);
	}
}

/* The card rounds such a layer's steps from the view's corner, which a body knows nothing of. */
static void a_layer_at_any_angle_differs_only_by_rounding(void **state)
{
	for (int round = 0; round < 6; round++) {
		roll_layer(subjects, true);
		subjects->style.angle = roll(1, 89);
		trace_on_card(subjects);
		assert_in_range(count_misplaced_pixels(subjects), 0, FIELD / 1000);
	}
}

/* Tiles of 12x12 on cells of the same size or smaller, with every flip. */
static se_map *roll_map(const char *orientation, int cell_height)
{
	se_colour pixels[24 * 12];
	FILE *file = fopen("map.tmx", "w");

	assert_true(se_image_read(make_lace(24, 12, 5), pixels));
	assert_true(se_png_save(se, "tiles.png", pixels, 24, 12));
	fprintf(file,
		"<map orientation='%s' width='6' height='5' tilewidth='12' tileheight='%d'"
		" staggeraxis='y' staggerindex='odd' hexsidelength='4'>"
		"<tileset firstgid='1' tilewidth='12' tileheight='12'><image "
		"source='tiles.png'/></tileset>"
		"<objectgroup name='things'/>"
		"<layer width='6' height='5' offsetx='31' offsety='17'><data encoding='csv'>1",
		orientation, cell_height);
	for (int i = 1; i < 6 * 5; i++) {
		uint32_t tile = roll(0, 2);

		fprintf(file, ",%u", tile | (uint32_t)roll(0, 7) << 29);
	}
	fputs("</data></layer></map>", file);
	assert_int_equal(fclose(file), 0);
	return se_map_load(se, "map.tmx");
}

static void a_map_layer_is_its_pixels_on_any_grid_even_when_hidden(void **state)
{
	static const char *const grids[] = { "orthogonal", "isometric", "staggered", "hexagonal" };
	se_body everything = { .box = { 0, 0, FIELD_WIDTH, FIELD_HEIGHT } };
	se_space *space = se_space_create(se);

	for (int round = 0; round < 8; round++) {
		se_map *map = roll_map(grids[round / 2], round % 2 ? 12 : 6);
		se_map_layer *layer = se_map_layer_at(map, 1);
		se_cell_hit hit;

		assert_non_null(layer);
		*subjects = (struct subject){ .body.map_layer = layer };
		trace_on_card(subjects);
		layer->visible = false;
		assert_int_equal(count_misplaced_pixels(subjects), 0);
		assert_true(se_touched_cells(se, everything, subjects->body, &hit, 1) > 10);
		assert_int_equal(hit.cell, se_map_get(layer, hit.column, hit.row));
		se_touching(se, everything, (se_body){ .map_layer = se_map_layer_at(map, 0) });
		assert_error("layer \"things\" has no cells");

		se_space_add(space, subjects->body);
		se_map_free(map);
	}
	assert_int_equal(se_space_hits(space, everything, 1).count, 8);
}

static bool is_in(int body, uint32_t groups)
{
	return MAX(subjects[body].body.groups, 1) & groups;
}

static void assert_space(se_space *space, bool hit[BODIES][BODIES], uint32_t first, uint32_t second)
{
	se_pairs pairs = se_space_pairs(space, first, second);
	int found[BODIES][BODIES] = { 0 };

	for (size_t i = 0; i < pairs.count; i++) {
		se_pair pair = pairs.items[i];

		assert_true(is_in(pair.first.index, first) && is_in(pair.second.index, second));
		assert_int_equal(pair.first.id, subjects[pair.first.index].body.id);
		assert_int_equal(pair.second.id, subjects[pair.second.index].body.id);
		found[pair.first.index][pair.second.index]++;
		found[pair.second.index][pair.first.index]++;
	}
	for (int a = 0; a < BODIES; a++) {
		se_hits hits = se_space_hits(space, subjects[a].body, second);
		int listed[BODIES] = { 0 };

		for (size_t i = 0; i < hits.count; i++)
			listed[hits.items[i].index]++;
		for (int b = 0; b < BODIES; b++) {
			bool asked = (is_in(a, first) && is_in(b, second)) ||
				     (is_in(b, first) && is_in(a, second));

			assert_int_equal(found[a][b], a != b && asked && hit[a][b]);
			assert_int_equal(listed[b], is_in(b, second) && hit[a][b]);
		}
	}
}

static void move_subject(struct subject *subject, float x, float y)
{
	subject->body.sprite.x += x;
	subject->body.sprite.y += y;
	subject->body.box.x += x;
	subject->body.box.y += y;
	subject->style.x += x;
	subject->style.y += y;
}

static void queries_equal_brute_force_on_and_off_screen(void **state)
{
	se_space *space = se_space_create(se);
	int touching = 0;

	for (int round = 0; round < 4; round++) {
		bool hit[BODIES][BODIES];

		for (int i = 0; i < BODIES; i++) {
			if (i % 16)
				roll_subject(&subjects[i]);
			else
				roll_layer(&subjects[i], i % 32);
			move_subject(&subjects[i], round * -100000, round * 70001);
		}
		se_space_clear(space);
		for (int a = 0; a < BODIES; a++) {
			se_space_add(space, subjects[a].body);
			for (int b = 0; b < BODIES; b++) {
				se_body one = subjects[a].body, other = subjects[b].body;
				bool shared = share_a_pixel(&subjects[a], &subjects[b]);

				assert_int_equal(se_touching(se, one, other), shared);
				hit[a][b] = shared && (!one.id || one.id != other.id);
				touching += shared;
			}
		}
		for (uint32_t groups = 0; groups < 40; groups++)
			assert_space(space, hit, roll(1, 7), groups);
		assert_space(space, hit, SE_ALL_GROUPS, SE_ALL_GROUPS);
	}
	assert_in_range(touching, 4 * BODIES * BODIES / 20, 4 * BODIES * BODIES / 2);
}

static void boxes_of_every_size_are_found_as_they_are_added(void **state)
{
	enum {
		COUNT = 3000
	};
	static se_box boxes[COUNT];
	se_space *space = se_space_create(se);
	size_t total = 0;

	for (int i = 0; i < COUNT; i++) {
		se_box box = { .x = roll(-2000, 2000) };
		size_t expected_hits = 0;

		box.y = roll(-2000, 2000);
		box.width = roll(1, roll(0, 9) ? 40 : 1 << roll(0, 13));
		box.height = roll(1, roll(0, 9) ? 40 : 1 << roll(0, 13));
		for (int j = 0; j < i; j++)
			expected_hits += box.x < boxes[j].x + boxes[j].width &&
					 boxes[j].x < box.x + box.width &&
					 box.y < boxes[j].y + boxes[j].height &&
					 boxes[j].y < box.y + box.height;
		assert_int_equal(se_space_hits(space, (se_body){ .box = box }, 1).count,
				 expected_hits);
		se_space_add(space, (se_body){ .box = boxes[i] = box });
		total += expected_hits;
	}
	assert_int_equal(se_space_pairs(space, 1, 1).count, total);
}

static void touched_cells_are_named_and_follow_edits(void **state)
{
	se_tileset *tiles = se_tileset_create(se, 8, 8);
	se_cell wall = se_tileset_add(tiles, make_solid(8, 8, RED));
	se_cell glass = se_tileset_add(tiles, make_solid(8, 8, 0));
	se_layer *layer =
		se_layer_create(tiles, 2, 2, (se_cell[]){ wall, 0, glass, wall | SE_CELL_FLIP_X });
	se_body ground = { .layer = layer, .style = &(se_layer_style){ .wrap_x = true } };
	se_body box = { .box = { -1, 7, 2, 2 } };
	se_cell_hit hits[3] = { 0 };

	assert_int_equal(se_touched_cells(se, box, ground, hits, 1), 2);
	assert_memory_equal(hits, ((se_cell_hit[]){ { 0, 0, wall }, { 0 } }), 2 * sizeof(*hits));
	se_layer_set(layer, 0, 0, 0);
	assert_int_equal(se_touched_cells(se, box, ground, hits, 3), 1);
	assert_memory_equal(hits, (&(se_cell_hit){ 1, 1, wall | SE_CELL_FLIP_X }), sizeof(*hits));
}

static void a_sprite_that_was_left_out_or_faded_still_collides(void **state)
{
	se_image *image = make_solid(8, 8, RED);
	se_sprite sprites[] = { { .image = image, .id = 1 },
				{ .image = image, .x = 7, .id = 2, .fade = 1 } };
	se_space *space = se_space_create(se);

	se_set_budget(se, (se_budget){ .clocks = 1 });
	se_draw_sprites(se, sprites, 2);
	show();
	assert_int_equal(se_frame_load(se).left_out, 1);
	se_camera(se, 500.5f, 500);
	se_space_add_sprites(space, sprites, 2, 0);
	assert_int_equal(se_space_pairs(space, 1, 1).count, 1);
	assert_int_equal(se_space_hits(space, (se_body){ .sprite = sprites[0] }, 1).items[0].id, 2);
}

static void a_body_keeps_its_pixels_when_its_image_changes_or_goes(void **state)
{
	se_image *image =
		se_image_create(se, (se_pixels){ 2, 1, .colours = (se_colour[]){ RED, 0 } });
	se_body body = { .sprite.image = image }, left = { .box = { 0, 0, 1, 1 } };
	se_space *space = se_space_create(se);

	se_space_add(space, body);
	se_image_update(image, (se_pixels){ 2, 1, .colours = (se_colour[]){ 0, RED } });
	assert_false(se_touching(se, body, left));
	se_image_free(image);
	show();
	make_solid(2, 1, 0);
	assert_int_equal(se_space_hits(space, left, 1).count, 1);
	se_space_free(space);
}

static void odd_bodies_touch_nothing_and_bad_ones_say_why(void **state)
{
	se_image *image = make_solid(8, 8, RED);
	se_layer *layer = se_layer_create(se_tileset_create(se, 8, 8), 1, 1, NULL);
	se_body world = { .box = { -2e9f, -2e9f, INFINITY, 1e30f } };
	const se_body nothing[] = {
		{ .id = 1 },
		{ .box = { 0, 0, -5, 5 } },
		{ .box = { NAN, 0, 5, 5 } },
		{ .sprite = { .image = image, .x = NAN } },
		{ .sprite = { .image = image, .x = 0x1p32f } },
		{ .sprite = { .image = image, .y = -INFINITY, .angle = 10 } },
		{ .sprite = { .image = image, .angle = NAN } },
		{ .sprite = { .image = image, .scale = se_scale(0, 1) } },
	};
	se_space *space = se_space_create(se);

	se_space_add(space, world);
	se_space_add(space, (se_body){ .sprite.image = image });
	for (size_t i = 0; i < COUNT_OF(nothing); i++) {
		assert_false(se_touching(se, nothing[i], world));
		se_space_add(space, nothing[i]);
	}
	assert_int_equal(se_space_pairs(space, 1, 1).count, 1);
	assert_null(se_error(se));

	se_touching(se, world, (se_body){ .sprite.image = se_canvas_create(se, 4, 4) });
	assert_error("a canvas cannot collide");
	se_touching(se, world,
		    (se_body){ .sprite = { .image = image, .scale = se_scale(3000, 1) } });
	assert_error("over 16384 pixels");
	se_touching(se, world,
		    (se_body){ .layer = layer,
			       .style = &(se_layer_style){ .lines = &(se_line){ .step.x = 1 } } });
	assert_error("depends on the view");
	se_touching(se, world,
		    (se_body){ .layer = layer, .style = &(se_layer_style){ .wrap_x = true } });
	assert_error("cells of a layer that wraps");

	se_space_add(NULL, world);
	assert_int_equal(se_space_pairs(NULL, 1, 1).count + se_space_hits(NULL, world, 1).count, 0);
	assert_false(se_touching(NULL, world, world));
}

GROUP(collide, TEST(a_body_is_the_pixels_that_the_card_draws),
      TEST(a_layer_at_any_angle_differs_only_by_rounding),
      TEST(a_map_layer_is_its_pixels_on_any_grid_even_when_hidden),
      TEST(queries_equal_brute_force_on_and_off_screen),
      TEST(boxes_of_every_size_are_found_as_they_are_added),
      TEST(touched_cells_are_named_and_follow_edits),
      TEST(a_sprite_that_was_left_out_or_faded_still_collides),
      TEST(a_body_keeps_its_pixels_when_its_image_changes_or_goes),
      TEST(odd_bodies_touch_nothing_and_bad_ones_say_why));
