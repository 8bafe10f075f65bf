/* SPDX-License-Identifier: MIT */
/*
 * The queue that both models share. Each frame: begin, have every sprite attend, mark those that
 * are served, and end. The served and the newcomers go to the back, so nobody is ever overtaken.
 */
#ifndef SE_TURNS_H
#define SE_TURNS_H

#include "core/array.h"

/* What is known of one id. */
struct se_waiter {
	uint64_t key; /* 0 if the entry is free */
	uint64_t cost; /* this frame's, for the model to add up */
	uint32_t next; /* in its bucket, or in the free list; 0 ends either */
	uint8_t frames_away; /* 0 once it has attended this frame */
	bool served;
};

struct se_turns {
	SE_ARRAY(struct se_waiter) waiters; /* entry 0 is nobody, and always served */
	SE_ARRAY(uint32_t) queue, served; /* of waiters, longest wait first */
	SE_ARRAY(uint32_t)
	of_sprite; /* each sprite's waiter, or 0; last frame's is the first guess */
	uint32_t *buckets;
	int bucket_bits;
	uint32_t first_free;
	uint64_t last_unnamed_key;
};

/* Makes room for this many sprites, so that nothing later in the frame can fail. */
bool se_turns_begin(struct se_turns *turns, size_t sprites);
void se_turns_end(struct se_turns *turns);
void se_turns_release(struct se_turns *turns);

/* Finds a key's waiter, or puts a new one at the back. */
uint32_t se_turns_find(struct se_turns *turns, uint64_t key);

static inline struct se_waiter *se_turns_waiter(const struct se_turns *turns, size_t sprite)
{
	return &turns->waiters.items[turns->of_sprite.items[sprite]];
}

/* Gives a sprite its waiter. False if another sprite has had that one this frame. */
static inline bool se_turns_attend(struct se_turns *turns, size_t sprite, uint32_t id)
{
	uint64_t key = id ? id : ++turns->last_unnamed_key;
	struct se_waiter *waiter = se_turns_waiter(turns, sprite);
	bool first;

	if (waiter->key != key) {
		turns->of_sprite.items[sprite] = se_turns_find(turns, key);
		waiter = se_turns_waiter(turns, sprite);
	}
	first = waiter->frames_away;
	waiter->frames_away = 0;
	return first;
}

static inline struct se_waiter *se_turns_in_line(const struct se_turns *turns, size_t place)
{
	return &turns->waiters.items[turns->queue.items[place]];
}

#endif
