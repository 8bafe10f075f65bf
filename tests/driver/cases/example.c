// SPDX-License-Identifier: MIT
#include <stdlib.h>

#include "program.h"

TEST(the_raw_ioctl_example_draws_sky_and_ground)
{
	static const struct sample scenery[] = { { 0, 0, 0x81d4fa }, { 319, 199, 0x795548 } };

	setenv("PROGRAM", RAW_IOCTLS, 1);
	expect_picture("exec \"$PROGRAM\"", 320, scenery, COUNT(scenery));
	expect_child_passes(start_script("SE_FRAMES=5 \"$PROGRAM\""));
}

GROUP("example", cmocka_unit_test(the_raw_ioctl_example_draws_sky_and_ground));
