// SPDX-License-Identifier: MIT
/*
 * Feeds the job encoder arbitrary bytes, and checks that whatever it accepts is safe to run.
 * With libFuzzer this is a fuzz target; without, main() makes a quick seeded run.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "spriteengine_job.h"

#define CHECK(condition) \
	((condition) ? (void)0 : (fprintf(stderr, "failed: %s\n", #condition), abort()))
#define UAPI(name) DRM_SPRITEENGINE_##name
#define PASSES 3

/* Handles 1 to 6 are objects of those types, each alone in a slice. 7 is the target again. */
#define SLICE (1u << 24)
#define OBJECT_SIZE (1u << 16)

struct input {
	struct drm_spriteengine_submit submit;
	struct drm_spriteengine_pass passes[PASSES];
};

/* Input is XORed onto this, so that the search starts next to what is accepted. */
static const struct input valid = {
	.submit = { .target = { 6 }, .width = 64, .height = 64, .pitch = 256, .pass_count = PASSES },
	.passes = {
		{ .kind = UAPI(KIND_FILL) },
		{ .kind = UAPI(KIND_MAP), .flags = 15, .clip_bottom = 64, .colours = 16, .map_width = 4, .map_height = 4,
		  .tile_width = 8, .tile_height = 8, .image = { 3 }, .palette = { 4 }, .list = { 2 }, .index = { 5 }, .transforms = { 5 } },
		{ .kind = UAPI(KIND_SPRITES), .sprite_count = 9, .image = { 3 }, .list = { 1 }, .index = { 1, 512 } },
	},
};

static unsigned long accepted;

static bool look_up(void *context, __u32 handle, struct se_job_object *object, __u32 *base)
{
	static const char identities[UAPI(TYPE_TARGET) + 1];
	__u32 type = handle == 7 ? UAPI(TYPE_TARGET) : handle;

	/* The kernel has room for only so many. */
	CHECK(++*(int *)context <= SE_JOB_BINDINGS(PASSES));
	if (type > UAPI(TYPE_TARGET))
		return false;
	*object = (struct se_job_object){ &identities[type], type, OBJECT_SIZE };
	*base += type * SLICE;
	return true;
}

static void check_buffer(struct se_hw_buffer buffer, __u32 type, uint64_t needed)
{
	CHECK(buffer.limit >= needed);
	if (!buffer.limit)
		return;
	CHECK(buffer.base % SE_HW_BASE_ALIGN == 0);
	CHECK(buffer.base >= type * SLICE);
	CHECK((uint64_t)buffer.base + buffer.limit <= type * SLICE + OBJECT_SIZE);
}

static bool is_power_of_two(__u32 value)
{
	return __builtin_popcount(value) == 1;
}

static void check_map(const struct se_hw_pass *pass)
{
	CHECK(pass->first && pass->end);
	check_buffer(pass->list, UAPI(TYPE_TILE_MAP), 4ULL * pass->first * pass->end);
	check_buffer(pass->index, UAPI(TYPE_TABLE), 0);
	if (!(pass->flags & SE_HW_PASS_FLAGS_AFFINE))
		return;
	CHECK(is_power_of_two(pass->tile_last_x + 1) && is_power_of_two(pass->tile_last_y + 1));
	CHECK(!(pass->flags & SE_HW_PASS_FLAGS_WRAP_X) || is_power_of_two(pass->first));
	CHECK(!(pass->flags & SE_HW_PASS_FLAGS_WRAP_Y) || is_power_of_two(pass->end));
}

static void check_pass(const struct se_hw_pass *pass)
{
	__u32 kind = SE_HW_GET(PASS_FLAGS_KIND, pass->flags);

	CHECK(kind <= SE_HW_KIND_SPRITES);
	CHECK(pass->colours <= SE_HW_MAX_COLOURS);
	check_buffer(pass->image, UAPI(TYPE_IMAGE), 0);
	check_buffer(pass->palette, UAPI(TYPE_PALETTE), 4ULL * pass->colours);
	check_buffer(pass->transforms, UAPI(TYPE_TABLE), 0);
	if (kind == SE_HW_KIND_MAP) {
		check_map(pass);
	} else {
		CHECK(pass->first <= pass->end);
		check_buffer(pass->list, UAPI(TYPE_SPRITE_LIST), 32ULL * pass->end);
		check_buffer(pass->index, UAPI(TYPE_SPRITE_LIST), 4ULL * pass->end);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	int bindings = 0, error;
	struct se_job_encoder encoder = { .look_up = look_up, .context = &bindings };
	struct input input = valid;
	struct se_encoded_job *out;

	for (size_t i = 0; i < size && i < sizeof(input); i++)
		((uint8_t *)&input)[i] ^= data[i];
	if (input.submit.pass_count > PASSES && input.submit.pass_count <= UAPI(MAX_PASSES))
		return 0;

	out = malloc(SE_JOB_BYTES(PASSES));
	CHECK(out);
	memset(out, 0xff, SE_JOB_BYTES(PASSES));
	error = se_job_encode(&encoder, &input.submit, input.passes, out);
	CHECK(error ? (error == -EINVAL || error == -ENOENT) && encoder.reason : !encoder.reason);
	if (!error) {
		accepted++;
		CHECK(out->job.width && out->job.height && out->job.pitch >= 4 * out->job.width);
		check_buffer(out->job.target, UAPI(TYPE_TARGET),
			     (uint64_t)out->job.height * out->job.pitch);
		for (int i = 0; i < out->job.passes; i++)
			check_pass(&out->passes[i]);
	}
	free(out);
	return 0;
}

#ifndef LIBFUZZER
int main(void)
{
	const unsigned long runs = 1000000;
	unsigned int seed = 1;

	for (unsigned long run = 0; run < runs; run++) {
		uint8_t changes[sizeof(struct input)] = { 0 };

		for (unsigned long i = 0; i <= run % 3; i++)
			changes[rand_r(&seed) % sizeof(changes)] =
				rand_r(&seed) % 256 >> rand_r(&seed) % 8;
		LLVMFuzzerTestOneInput(changes, sizeof(changes));
	}
	printf("%lu of %lu jobs accepted\n", accepted, runs);
	CHECK(accepted > runs / 20 && accepted < runs / 2);
	return 0;
}
#endif
