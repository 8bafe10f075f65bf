/* SPDX-License-Identifier: MIT */
#include "fixture.h"

#include <ftw.h>
#include <sys/param.h>
#include <unistd.h>

se_engine *se;
uint32_t expected[HEIGHT][WIDTH];

static uint64_t dice;
static char *folder, *first_folder;
static void *arts[256];
static size_t art_count;

void reopen(se_config config)
{
	if (se)
		assert_int_equal(se_close(se), 0);
	se = se_open(config);
	assert_true(se_frame(se));
}

int set_up(void **state)
{
	(void)state;
	dice = 1;
	memset(expected, 0, sizeof(expected));
	first_folder = get_current_dir_name();
	folder = strdup("/tmp/spriteengine-test-XXXXXX");
	assert_non_null(mkdtemp(folder));
	assert_int_equal(chdir(folder), 0);
	setenv("SE_BACKEND", "headless", 0);
	reopen((se_config){ .width = WIDTH, .height = HEIGHT, .repeatable = true });
	return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	(void)status, (void)type, (void)walk;
	return remove(path);
}

int tear_down(void **state)
{
	static const char *const settings[] = { "SE_REPLAY", "SE_RECORD", "SE_FRAMES",
						"SE_SCREENSHOT" };
	int status = se ? se_close(se) : 0;

	(void)state;
	se = NULL;
	while (art_count)
		free(arts[--art_count]);
	for (size_t i = 0; i < COUNT_OF(settings); i++)
		unsetenv(settings[i]);
	status |= chdir(first_folder) || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
	free(first_folder);
	free(folder);
	return status;
}

int run_groups(const struct group *const *groups, size_t count, char **names)
{
	struct CMUnitTest tests[256];
	size_t total = 0;

	for (; *names; names++) {
		size_t at = 0;

		while (at < count && strcmp(groups[at]->name, *names) != 0)
			at++;
		if (at == count || total + groups[at]->count > COUNT_OF(tests)) {
			fprintf(stderr, "cannot run the group %s\n", *names);
			return 2;
		}
		memcpy(&tests[total], groups[at]->tests, groups[at]->count * sizeof(*tests));
		total += groups[at]->count;
	}
	if (getenv("ONLY_TEST"))
		cmocka_set_test_filter(getenv("ONLY_TEST"));
	return _cmocka_run_group_tests("library", tests, total, NULL, NULL);
}

int roll(int least, int most)
{
	dice = dice * 6364136223846793005u + 1442695040888963407u;
	return least + (int)((dice >> 32) % (uint64_t)(most - least + 1));
}

static se_colour roll_colour(void)
{
	int kind = roll(0, 5);

	if (!kind)
		return 0;
	return (se_colour)(kind == 1 ? roll(1, 254) : 255) << 24 | roll(0, 0xffffff);
}

struct art make_art(int width, int height, int colours)
{
	struct art art = { width, height, calloc((size_t)width * height, sizeof(se_colour)), NULL };
	se_colour palette[256];

	assert_in_range(art_count, 0, COUNT_OF(arts) - 1);
	arts[art_count++] = art.pixels;
	for (int i = 0; i < colours; i++)
		palette[i] = roll_colour();
	for (int i = 0; i < width * height; i++)
		art.pixels[i] = colours ? palette[roll(0, colours - 1)] : roll_colour();
	art.image = se_image_create(se, (se_pixels){ width, height, .colours = art.pixels });
	assert_non_null(art.image);
	return art;
}

se_image *make_solid(int width, int height, se_colour colour)
{
	uint8_t *indices = calloc(width, height);
	se_image *image =
		se_image_create(se, (se_pixels){ width, height, NULL, indices, &colour, 1 });

	free(indices);
	assert_non_null(image);
	return image;
}

static int times(int a, int b)
{
	return (a * b + 127) / 255;
}

static int blend_channel(int s, int alpha, int d, se_blend blend)
{
	switch (blend) {
	case SE_BLEND_OVER:
		return s + times(d, 255 - alpha);
	case SE_BLEND_ADD:
		return s + d;
	case SE_BLEND_SUBTRACT:
		return MAX(d - s, 0);
	case SE_BLEND_MULTIPLY:
		return times(d, MIN(s + 255 - alpha, 255));
	default:
		return s;
	}
}

void paint_tinted(int x, int y, se_colour colour, se_blend blend, se_colour tint)
{
	int alpha = times(colour >> 24, tint >> 24);
	uint32_t result = 0;

	if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT)
		return;
	for (int shift = 0; shift < 24; shift += 8) {
		int s = times(times(colour >> shift & 255, colour >> 24),
			      times(tint >> shift & 255, tint >> 24));

		result |= MIN(blend_channel(s, alpha, expected[y][x] >> shift & 255, blend), 255)
			  << shift;
	}
	expected[y][x] = result;
}

void paint(int x, int y, se_colour colour)
{
	paint_tinted(x, y, colour, SE_BLEND_OVER, SE_WHITE);
}

void paint_rect(se_rect rect, se_colour colour)
{
	for (int y = 0; y < rect.height; y++)
		for (int x = 0; x < rect.width; x++)
			paint(rect.x + x, rect.y + y, colour);
}

void paint_art(struct art art, int x, int y, unsigned int flip)
{
	for (int v = 0; v < art.height; v++)
		for (int u = 0; u < art.width; u++)
			paint(x + (flip & SE_FLIP_X ? art.width - 1 - u : u),
			      y + (flip & SE_FLIP_Y ? art.height - 1 - v : v),
			      art.pixels[v * art.width + u]);
}

const se_colour (*show(void))[WIDTH]
{
	static se_colour shown[HEIGHT][WIDTH];

	if (!se_frame(se) || !se_read_screen(se, (se_colour *)shown) || se_error(se))
		fail_msg("%s", se_error(se));
	return shown;
}

void assert_frame_at(const char *file, int line)
{
	const se_colour(*shown)[WIDTH] = show();

	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++)
			if (shown[y][x] != (expected[y][x] | SE_BLACK))
				fail_msg("%s:%d: pixel %d,%d is %08x, not %08x", file, line, x, y,
					 shown[y][x], expected[y][x] | SE_BLACK);
	memset(expected, 0, sizeof(expected));
}

void assert_error_at(const char *text, const char *file, int line)
{
	const char *error = se_take_error(se);

	if (!error || !strstr(error, text))
		fail_msg("%s:%d: the error is \"%s\", without \"%s\"", file, line,
			 error ? error : "", text);
}

void write_file(const char *path, const void *data, size_t size)
{
	FILE *file = fopen(path, "wb");

	assert_non_null(file);
	assert_int_equal(fwrite(data, 1, size, file), size);
	assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *text)
{
	write_file(path, text, strlen(text));
}
