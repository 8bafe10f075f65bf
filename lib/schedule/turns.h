/* SPDX-License-Identifier: MIT */
/*
 * The queue that both models share. Each frame: begin, have every sprite attend, mark those that
 * are served, and end. The served and the newcomers go to the back, so nobody is ever overtaken.
 */
#ifndef SE_TURNS_H
#define SE_TURNS_H

#include "core/array.h"

/* A waiter stands for one id. Its state is kept apart from its name, so as to stay in the cache. */
struct se_waiter {
	uint16_t frames_away; /* 0 once it has attended this frame */
	bool served;
};

struct se_waiter_name {
	uint64_t key; /* an id, or 2^32 plus a place among the sprites without one */
	uint32_t next; /* in its bucket, or in the free list; 0 ends either */
} __attribute__((packed, aligned(4)));

/* The waiter that a place in the order of drawing had last, which is the first guess. */
struct se_seat {
	uint64_t key; /* 0 if there is no guess */
	uint32_t waiter;
} __attribute__((packed, aligned(4)));

struct se_turns {
	SE_ARRAY(struct se_waiter) waiters; /* entry 0 is nobody, and always served */
	SE_ARRAY(struct se_waiter_name) names; /* beside the waiters */
	SE_ARRAY(uint32_t) queue, served; /* of waiters, longest wait first */
	SE_ARRAY(struct se_seat) seats;
	uint32_t *buckets;
	int bucket_bits;
	uint32_t first_free;
	uint64_t last_unnamed_key;
};

/*
 * Makes room for this many sprites, so that nothing later in the frame can fail. Each must then
 * attend, or have its seat's key set to 0, or the guess could outlive its waiter.
 */
bool se_turns_begin(struct se_turns *turns, size_t sprites);
void se_turns_end(struct se_turns *turns);
void se_turns_release(struct se_turns *turns);

/* Finds a key's waiter, or puts a new one at the back. */
uint32_t se_turns_find(struct se_turns *turns, uint64_t key);

static inline uint32_t *se_turns_bucket(const struct se_turns *turns, uint64_t key)
{
	return &turns->buckets[key * 0x9e3779b97f4a7c15u >> (64 - turns->bucket_bits)];
}

/*
 * Starts the two fetches of a look-up, for ids that will attend soon and later. Unless it is
 * inlined early, GCC finds that it has no effect and drops it.
 */
static inline __attribute__((always_inline)) void se_turns_expect(const struct se_turns *turns,
								  uint32_t soon, uint32_t later)
{
	__builtin_prefetch(&turns->names.items[*se_turns_bucket(turns, soon)]);
	__builtin_prefetch(se_turns_bucket(turns, later));
}

/* Gives a sprite its waiter. False if another sprite has had that one this frame. */
static inline bool se_turns_attend(struct se_turns *turns, size_t sprite, uint32_t id)
{
	uint64_t key = id ? id : ++turns->last_unnamed_key;
	struct se_seat *seat = &turns->seats.items[sprite];
	struct se_waiter *waiter;
	bool first;

	if (seat->key != key)
		*seat = (struct se_seat){ key, se_turns_find(turns, key) };
	waiter = &turns->waiters.items[seat->waiter];
	first = waiter->frames_away;
	waiter->frames_away = 0;
	return first;
}

static inline struct se_waiter *se_turns_in_line(const struct se_turns *turns, size_t place)
{
	return &turns->waiters.items[turns->queue.items[place]];
}

#endif
