// SPDX-License-Identifier: MIT
/*
 * train PROFILE... draws and shows a frame of noise with a little of every feature, mostly the
 * common ones. The build compiles the models by the counts that this leaves in those files.
 */
#include "spriteengine_hw.h"
#include "spriteengine_sim.h"

#include <err.h>
#include <stdlib.h>
#include <unistd.h>

enum {
	WIDTH = 384,
	HEIGHT = 216,
	CELLS = 32,
	TILES = 64,
	SPRITES = 1200,
	COLOURS = 256,
	PASSES = 6,
	LARGEST = 24,
	IMAGE_BYTES = 48 * 1024,
	MOST_CLOCKS = 1000000,
};

#define BUFFER _Alignas(SE_HW_BASE_ALIGN)

static union {
	struct {
		struct se_hw_job job;
		struct se_hw_pass passes[PASSES];
		BUFFER uint32_t target[HEIGHT][WIDTH];
		BUFFER uint8_t image[IMAGE_BYTES + LARGEST * LARGEST * 4];
		BUFFER uint32_t palette[COLOURS];
		BUFFER uint32_t cells[CELLS * CELLS];
		BUFFER struct se_hw_source tiles[TILES];
		BUFFER struct se_hw_sprite sprites[SPRITES];
		BUFFER struct se_hw_extent extents[SPRITES];
		BUFFER struct se_hw_transform_entry lines[HEIGHT];
	};
	uint8_t bytes[1 << 20];
} vram;

#define BOUND(buffer) ((struct se_hw_buffer){ (uint8_t *)(buffer)-vram.bytes, sizeof(buffer) })

static const struct se_hw_transform turned = { 0, 0, 0xd000, 0x9000, -0x9000, 0xd000 };

static uint32_t roll(uint32_t below)
{
	return lrand48() % below;
}

static struct se_hw_source roll_source(uint32_t width)
{
	bool argb = !roll(32);

	return (struct se_hw_source){
		roll(IMAGE_BYTES / 1024) * 1024,
		SE_HW_PUT(LAYOUT_PITCH, argb ? width * 4 : width) | SE_HW_PUT(LAYOUT_FORMAT, argb),
	};
}

static void roll_sprite(int n)
{
	uint32_t width = 4 + roll(LARGEST - 3), height = 4 + roll(LARGEST - 3);
	struct se_hw_sprite *sprite = &vram.sprites[n];

	*sprite = (struct se_hw_sprite){ .source = roll_source(width), .tint = UINT32_MAX };
	sprite->x = roll(WIDTH) - width / 2;
	sprite->y = roll(HEIGHT) - height / 2;
	sprite->size = sprite->box =
		SE_HW_PUT(SPRITE_SIZE_WIDTH, width) | SE_HW_PUT(SPRITE_SIZE_HEIGHT, height);
	if (n % 64 == 0)
		sprite->flags = SE_HW_SPRITE_FLAGS_AFFINE;
	else if (n % 4 == 0)
		sprite->flags = roll(4) | SE_HW_PUT(SPRITE_FLAGS_BLEND, n % (SE_HW_BLEND_COPY + 1));
	vram.extents[n] = (struct se_hw_extent){ sprite->y, sprite->y + height - 1 };
}

static void fill_buffers(void)
{
	for (size_t i = 0; i < sizeof(vram.image); i++)
		vram.image[i] = roll(COLOURS);
	for (int i = 0; i < COLOURS; i++)
		vram.palette[i] = mrand48();
	for (int i = 0; i < CELLS * CELLS; i++)
		vram.cells[i] = roll(TILES) | (i % 8 ? 0 : roll(4) << SE_HW_CELL_FLIP_X_SHIFT);
	for (int i = 0; i < TILES; i++)
		vram.tiles[i] = roll_source(16);
	for (int i = 0; i < SPRITES; i++)
		roll_sprite(i);
	for (int i = 0; i < HEIGHT; i++)
		vram.lines[i].transform = turned;
}

static struct se_hw_pass *add_pass(uint32_t flags, int rows)
{
	struct se_hw_pass *pass = &vram.passes[vram.job.passes++];

	*pass = (struct se_hw_pass){
		.flags = flags,
		.clip_right = WIDTH,
		.clip_bottom = rows,
		.tint = UINT32_MAX,
		.colours = COLOURS,
		.image = BOUND(vram.image),
		.palette = BOUND(vram.palette),
		.transforms = BOUND(vram.lines),
	};
	return pass;
}

static void add_map(uint32_t flags, int rows, int tile_size)
{
	struct se_hw_pass *pass = add_pass(
		SE_HW_KIND_MAP | SE_HW_PASS_FLAGS_WRAP_X | SE_HW_PASS_FLAGS_WRAP_Y | flags, rows);

	pass->first = pass->end = CELLS;
	pass->tile_last_x = pass->tile_last_y = tile_size - 1;
	pass->list = BOUND(vram.cells);
	pass->index = BOUND(vram.tiles);
	pass->placement.u = pass->placement.v = 5;
}

static void build_job(void)
{
	struct se_hw_pass *sprites;

	vram.job = (struct se_hw_job){ BOUND(vram.target), WIDTH, HEIGHT, sizeof(vram.target[0]) };
	add_pass(SE_HW_KIND_FILL, HEIGHT / 4);
	add_map(0, HEIGHT, 16);
	add_map(0, HEIGHT, 16);
	add_map(0, HEIGHT / 2, 8);
	add_map(SE_HW_PASS_FLAGS_AFFINE | SE_HW_PASS_FLAGS_PER_LINE, HEIGHT / 24, 16);
	sprites = add_pass(SE_HW_KIND_SPRITES, HEIGHT);
	sprites->end = SPRITES;
	sprites->list = BOUND(vram.sprites);
	sprites->index = BOUND(vram.extents);
}

static void draw(struct se_sim *sim)
{
	se_sim_write(sim, SE_HW_REG_JOB_LIMIT, sizeof(vram.job) + sizeof(vram.passes));
	se_sim_write(sim, SE_HW_REG_CONTROL, SE_HW_CONTROL_START);
	if (se_sim_run(sim, MOST_CLOCKS))
		errx(1, "the job does not end");
	if (se_sim_read(sim, SE_HW_REG_FAULT))
		errx(1, "the job ended with FAULT %#x", se_sim_read(sim, SE_HW_REG_FAULT));
}

static void show(struct se_sim *sim)
{
	static uint32_t shown[HEIGHT][WIDTH];

	se_sim_write(sim, SE_HW_REG_DISPLAY_BASE, vram.job.target.base);
	se_sim_write(sim, SE_HW_REG_DISPLAY_PITCH, vram.job.pitch);
	se_sim_write(sim, SE_HW_REG_DISPLAY_SIZE,
		     SE_HW_PUT(DISPLAY_SIZE_WIDTH, WIDTH) | SE_HW_PUT(DISPLAY_SIZE_HEIGHT, HEIGHT));
	se_sim_write(sim, SE_HW_REG_CURSOR_BASE, BOUND(vram.image).base);
	se_sim_write(sim, SE_HW_REG_DISPLAY_CONTROL,
		     SE_HW_DISPLAY_CONTROL_ENABLE | SE_HW_DISPLAY_CONTROL_CURSOR);
	se_sim_write(sim, SE_HW_REG_DISPLAY_COMMIT, 1);
	se_sim_vblank(sim);
	if (!se_sim_scan_out(sim, shown[0], WIDTH, HEIGHT, WIDTH))
		errx(1, "the display shows nothing");
}

int main(int count, char **profiles)
{
	struct se_sim *sim =
		se_sim_create(&(struct se_sim_config){ .vram = &vram, .vram_bytes = sizeof(vram) });

	if (!sim)
		err(1, "power on");
	/* The counts would be added to those of an earlier build. */
	for (int i = 1; i < count; i++)
		unlink(profiles[i]);
	fill_buffers();
	build_job();
	draw(sim);
	show(sim);
	se_sim_destroy(sim);
	return 0;
}
