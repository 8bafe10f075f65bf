/* SPDX-License-Identifier: MIT */
#ifndef TESTS_LISTS_SHUFFLE_H
#define TESTS_LISTS_SHUFFLE_H

#include "fixture.h"

#define SHUFFLE(items, count)                              \
	for (int last = (count)-1; last > 0; last--) {     \
		int other = roll(0, last);                 \
		__typeof__(*(items)) item = (items)[last]; \
                                                           \
		(items)[last] = (items)[other];            \
		(items)[other] = item;                     \
	}

#endif
