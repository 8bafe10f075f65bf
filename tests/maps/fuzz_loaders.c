/* SPDX-License-Identifier: MIT */
/*
 * Each input is tried as a map, a tileset, a template and a sheet, in a copy of the folder files/.
 * What loads is drawn and edited. A device that drops its jobs stands in for the card.
 */
#include "core/engine.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static int create_buffer(struct se_device *device, uint32_t type, uint32_t size,
			 struct se_buffer *buffer)
{
	*buffer = (struct se_buffer){ .handle = 1, .size = size, .map = malloc(size) };
	return buffer->map ? 0 : -ENOMEM;
}

static void destroy_buffer(struct se_device *device, struct se_buffer *buffer)
{
	free(buffer->map);
}

static int drop_job(struct se_device *device, struct drm_spriteengine_submit *submit,
		    const struct drm_spriteengine_pass *passes)
{
	return 0;
}

static int end_job(struct se_device *device, uint64_t job, struct drm_spriteengine_outcome *outcome,
		   struct drm_spriteengine_counters *counters)
{
	*outcome = (struct drm_spriteengine_outcome){ .status = DRM_SPRITEENGINE_STATUS_DONE };
	return 0;
}

bool se_device_connect(se_engine *se)
{
	static const struct se_device_ops ops = { .create = create_buffer,
						  .destroy = destroy_buffer,
						  .submit = drop_job,
						  .wait = end_job };
	static struct se_device device = {
		.ops = &ops,
		.card = { .vram_size = 64 << 20,
			  .watchdog_clocks = 1 << 24,
			  .band_pixels = 1 << 15 },
	};

	se->device = &device;
	return true;
}

void se_device_disconnect(se_engine *se)
{
}

/* A load gives its asset or an error that starts with the file's name, and never both. */
static void check_outcome(se_engine *se, const void *asset, const char *path)
{
	const char *error = se_take_error(se);

	if (asset ? error != NULL : !error || strncmp(error, path, strlen(path)) != 0) {
		fprintf(stderr, "%s: %s\n", path, error ? error : "failed in silence");
		abort();
	}
}

static void try_map(se_engine *se, const char *path)
{
	se_map *map = se_map_load(se, path);
	se_map_info info = se_map_describe(map);

	check_outcome(se, map, path);
	for (int round = 0; map && round < 2; round++) {
		se_draw_map(se, map);
		se->clock += 7;
		se_camera(se, info.bounds.x, info.bounds.y);
		for (int i = 0; i < info.layer_count; i++) {
			se_map_layer *layer = se_map_layer_at(map, i);
			se_map_cell cell = se_map_cell_at(layer, 3, 3);

			se_map_set(layer, cell.column, cell.row, 2 | SE_GID_FLIP_DIAGONAL);
			for (int j = 0; j < layer->object_count; j++)
				se_property_find(layer->objects[j].properties, "absent");
		}
	}
	se_map_free(map);
	se_finish(se);
	se_take_error(se);
}

static void try_sheet(se_engine *se)
{
	se_sheet *sheet = se_sheet_load(se, "input");

	check_outcome(se, sheet, "input");
	for (int tag = 0; sheet && tag < 5; tag++) {
		se_animation animation = { .sheet = sheet, .tag = tag, .start = -31 };

		se_draw(se, (se_sprite){ .image = se_animation_image(&animation) });
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	se_engine *se = se_open((se_config){ .width = 16,
					     .height = 16,
					     .backend = SE_BACKEND_HEADLESS,
					     .ignore_environment = true });
	FILE *file = fopen("input", "wb");

	if (!file || fwrite(data, 1, size, file) != size || fclose(file))
		abort();
	try_map(se, "input");
	if (memmem(data, size, "tileset", 7))
		try_map(se, "with-tileset");
	if (memmem(data, size, "template", 8))
		try_map(se, "with-template");
	try_sheet(se);
	se_take_error(se);
	se_close(se);
	return 0;
}
