/* SPDX-License-Identifier: MIT */
/* The rules of the game. The level says what is solid, what is worth points and who walks where. */
#ifndef WORLD_H
#define WORLD_H

#include <spriteengine.h>

#define MAX_BEETLES 32

struct controls {
	int run; /* -1, 0 or 1 */
	bool jump;
};

/* Positions are of the middle of the feet. */
struct fox {
	se_point at, safe_place;
	float fall;
	int facing;
	bool standing, running, jump_held;
	int ticks_unhurt; /* for which it cannot be hurt again */
};

struct beetle {
	se_point at;
	float left, right, speed;
	bool flat;
	se_animation pose;
};

struct world {
	se_map *map;
	se_map_layer *ground, *berries, *actors;
	se_point burrow;
	struct fox fox;
	struct beetle beetles[MAX_BEETLES];
	int beetle_count;
	int score, lives;
	bool home;
};

/* Frees the level that the world had, if any, and loads it afresh. */
void world_start(struct world *world, se_engine *se, const se_sheet *beetle_sheet);
void world_tick(struct world *world, struct controls controls);

#endif
