/* SPDX-License-Identifier: MIT */
/* The engine: opening, frames, time, errors and statistics. Include <spriteengine.h>. */
#ifndef SPRITEENGINE_ENGINE_H
#define SPRITEENGINE_ENGINE_H

typedef struct se_engine se_engine;

typedef struct se_point {
	float x, y;
} se_point;

typedef struct se_rect {
	int x, y, width, height;
} se_rect;

typedef enum se_backend {
	SE_BACKEND_AUTO, /* the card if it can be had, otherwise a window */
	SE_BACKEND_CARD,
	SE_BACKEND_WINDOW,
	SE_BACKEND_HEADLESS, /* the RTL with no display: unpaced, and every frame is one tick */
} se_backend;

typedef struct se_config {
	const char *title;
	int width, height; /* up to 1280x720; 320x200 if omitted */
	se_backend backend; /* if AUTO, the variable SE_BACKEND may choose */
	bool fullscreen;
	bool repeatable; /* every frame is one tick, however late */
	bool ignore_environment; /* for tools: pay no heed to the SE_ variables */
} se_config;

/* Returns a handle even on failure; the first se_frame() is then false. */
se_engine *se_open(se_config config);

/*
 * Frees the engine and its assets, and prints an error that was not taken. Returns 1 after such an
 * error, or one that stopped the engine for good, and otherwise 0.
 */
int se_close(se_engine *se);

/*
 * Presents what was drawn since the last call, paces to 60 Hz, reads input and begins the next
 * frame. False once the player quits, se_quit() is called, or there is an error.
 */
bool se_frame(se_engine *se);
void se_quit(se_engine *se);

int se_width(const se_engine *se);
int se_height(const se_engine *se);

/*
 * The whole path of a file that is named from the executable's folder, so that a game finds its
 * assets wherever it is started. The text lasts as long as the engine.
 */
const char *se_asset_path(se_engine *se, const char *name);

/* The first error since one was last taken, naming the file and the cause, or NULL. */
const char *se_error(const se_engine *se);

/*
 * As se_error(), and lets the game go on, unless the engine itself has failed. The text lasts
 * until the next error.
 */
const char *se_take_error(se_engine *se);

#define SE_TICKS_PER_SECOND 60
#define SE_MAX_TICKS 6

/* Ticks since the last frame: 1 when on time, at most SE_MAX_TICKS, and 0 while paused. */
int se_ticks(const se_engine *se);

/* The sum of se_ticks() since the first frame. Animations follow it. */
int64_t se_clock(const se_engine *se);
void se_pause(se_engine *se, bool paused);

/*
 * Waits for the last frame that se_frame() presented, and gives it as se_width() x se_height()
 * opaque colours or as a PNG file.
 */
bool se_read_screen(se_engine *se, uint32_t *pixels);
bool se_screenshot(se_engine *se, const char *path);

typedef struct se_counters {
	uint64_t clocks; /* of the engine */
	uint64_t stalls; /* clocks in which it waited for memory */
	uint64_t misses; /* lines that the texel cache fetched */
} se_counters;

typedef struct se_stats {
	se_backend backend; /* never AUTO once open */
	uint32_t clock_hz; /* what the engine was built for */
	uint64_t vram_size, vram_used; /* bytes */
	uint64_t image_bytes; /* the part of vram_used that holds live images */

	uint64_t frames; /* shown so far */
	uint64_t late; /* those shown more than one vblank after the frame before */
	double fps; /* from the first frame shown to the last */

	/* Of the last frame that the card finished. */
	se_counters card;
	uint32_t sprites, passes, jobs;
} se_stats;

se_stats se_statistics(const se_engine *se);

/* Waits until the card has drawn everything so far, so that the statistics include it. */
bool se_finish(se_engine *se);

/*
 * Counting by pass costs register reads, so it is off until asked for. On the desktop it also keeps
 * a frame on one core: otherwise the counters are sums over several, up to about 5% out.
 */
void se_count_passes(se_engine *se, bool on);

typedef struct se_pass_stats {
	const char *kind; /* "fill", "layer" or "sprites" */
	se_counters card;
} se_pass_stats;

/* A pass of the last frame that the card finished, back to front; all zero if there is none. */
se_pass_stats se_pass_statistics(const se_engine *se, uint32_t pass);

/* Draws the statistics over every frame. */
void se_show_statistics(se_engine *se, bool on);

#endif
