/* SPDX-License-Identifier: MIT */
/* lists_test GROUP... runs the tests of drawing lists and collisions. */
#include "fixture.h"

extern const struct group budget_group, channels_group, collide_group, display_group, frames_group;

int main(int count, char **arguments)
{
	static const struct group *const groups[] = {
		&budget_group, &channels_group, &collide_group, &display_group, &frames_group,
	};

	return count > 1 ? run_groups(groups, COUNT_OF(groups), arguments + 1) : 2;
}
