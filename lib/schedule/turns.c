/* SPDX-License-Identifier: MIT */
#include "schedule/turns.h"

#include <spriteengine.h>
#include <stdlib.h>

static void link_waiter(struct se_turns *turns, uint32_t number)
{
	struct se_waiter_name *name = &turns->names.items[number];
	uint32_t *bucket = se_turns_bucket(turns, name->key);

	name->next = *bucket;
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
	    !SE_ARRAY_RESERVE(turns->names, most) || !SE_ARRAY_RESERVE(turns->queue, most) ||
	    !SE_ARRAY_RESERVE(turns->served, most) || !SE_ARRAY_RESERVE(turns->seats, sprites) ||
	    !reserve_buckets(turns, most))
		return false;
	if (!turns->waiters.count)
		turns->waiters.items[turns->waiters.count++] = (struct se_waiter){ .served = true };
	while (turns->seats.count < sprites)
		turns->seats.items[turns->seats.count++] = (struct se_seat){ 0 };
	turns->seats.count = sprites;
	turns->last_unnamed_key = UINT32_MAX;
	return true;
}

uint32_t se_turns_find(struct se_turns *turns, uint64_t key)
{
	struct se_waiter_name *names = turns->names.items;
	uint32_t number = *se_turns_bucket(turns, key);

	while (number && names[number].key != key)
		number = names[number].next;
	if (number)
		return number;

	number = turns->first_free;
	if (number)
		turns->first_free = names[number].next;
	else
		number = turns->waiters.count++;
	names[number].key = key;
	turns->waiters.items[number] = (struct se_waiter){ .frames_away = 1 };
	link_waiter(turns, number);
	turns->queue.items[turns->queue.count++] = number;
	return number;
}

static void forget(struct se_turns *turns, uint32_t number)
{
	struct se_waiter_name *names = turns->names.items;
	uint32_t *link = se_turns_bucket(turns, names[number].key);

	while (*link != number)
		link = &names[*link].next;
	*link = names[number].next;
	names[number].next = turns->first_free;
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
	}
	for (size_t i = 0; i < served_count; i++)
		queue[waiting_count + i] = served[i];
	turns->queue.count = waiting_count + served_count;
}

void se_turns_release(struct se_turns *turns)
{
	free(turns->waiters.items);
	free(turns->names.items);
	free(turns->queue.items);
	free(turns->served.items);
	free(turns->seats.items);
	free(turns->buckets);
}
