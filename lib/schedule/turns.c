/* SPDX-License-Identifier: MIT */
#include "schedule/turns.h"

#include <spriteengine.h>
#include <stdlib.h>

static uint32_t *bucket_of(const struct se_turns *turns, uint64_t key)
{
	return &turns->buckets[key * 0x9e3779b97f4a7c15u >> (64 - turns->bucket_bits)];
}

static void link_waiter(struct se_turns *turns, uint32_t number)
{
	struct se_waiter *waiter = &turns->waiters.items[number];
	uint32_t *bucket = bucket_of(turns, waiter->key);

	waiter->next = *bucket;
	*bucket = number;
}

static bool reserve_buckets(struct se_turns *turns, size_t waiters)
{
	int bits = MAX(turns->bucket_bits, 4);
	uint32_t *buckets;

	while ((size_t)1 << bits < waiters)
		bits++;
	if (bits == turns->bucket_bits)
		return true;
	buckets = calloc((size_t)1 << bits, sizeof(*buckets));
	if (!buckets)
		return false;
	free(turns->buckets);
	turns->buckets = buckets;
	turns->bucket_bits = bits;
	for (size_t i = 0; i < turns->queue.count; i++)
		link_waiter(turns, turns->queue.items[i]);
	return true;
}

bool se_turns_begin(struct se_turns *turns, size_t sprites)
{
	size_t most = turns->queue.count + sprites + 1;

	if (sprites > INT32_MAX || most > INT32_MAX || !SE_ARRAY_RESERVE(turns->waiters, most) ||
	    !SE_ARRAY_RESERVE(turns->queue, most) || !SE_ARRAY_RESERVE(turns->served, most) ||
	    !SE_ARRAY_RESERVE(turns->of_sprite, sprites) || !reserve_buckets(turns, most))
		return false;
	if (!turns->waiters.count)
		turns->waiters.items[turns->waiters.count++] = (struct se_waiter){ .served = true };
	while (turns->of_sprite.count < sprites)
		turns->of_sprite.items[turns->of_sprite.count++] = 0;
	turns->last_unnamed_key = UINT32_MAX;
	return true;
}

uint32_t se_turns_find(struct se_turns *turns, uint64_t key)
{
	struct se_waiter *waiters = turns->waiters.items;
	uint32_t number = *bucket_of(turns, key);

	while (number && waiters[number].key != key)
		number = waiters[number].next;
	if (number)
		return number;

	number = turns->first_free;
	if (number)
		turns->first_free = waiters[number].next;
	else
		number = turns->waiters.count++;
	waiters[number] = (struct se_waiter){ .key = key, .frames_away = 1 };
	link_waiter(turns, number);
	turns->queue.items[turns->queue.count++] = number;
	return number;
}

static void forget(struct se_turns *turns, uint32_t number)
{
	struct se_waiter *waiters = turns->waiters.items;
	uint32_t *link = bucket_of(turns, waiters[number].key);

	while (*link != number)
		link = &waiters[*link].next;
	*link = waiters[number].next;
	waiters[number] = (struct se_waiter){ .next = turns->first_free };
	turns->first_free = number;
}

void se_turns_end(struct se_turns *turns)
{
	uint32_t *queue = turns->queue.items, *served = turns->served.items;
	size_t waiting_count = 0, served_count = 0;

	for (size_t i = 0; i < turns->queue.count; i++) {
		uint32_t number = queue[i];
		struct se_waiter *waiter = &turns->waiters.items[number];

		if (waiter->frames_away++ > SE_TURN_MEMORY)
			forget(turns, number);
		else if (waiter->served)
			served[served_count++] = number;
		else
			queue[waiting_count++] = number;
		waiter->served = false;
		waiter->cost = 0;
	}
	for (size_t i = 0; i < served_count; i++)
		queue[waiting_count + i] = served[i];
	turns->queue.count = waiting_count + served_count;
}

void se_turns_release(struct se_turns *turns)
{
	free(turns->waiters.items);
	free(turns->queue.items);
	free(turns->served.items);
	free(turns->of_sprite.items);
	free(turns->buckets);
}
