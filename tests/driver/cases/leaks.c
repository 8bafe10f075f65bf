// SPDX-License-Identifier: MIT
/* For the debug kernel, after the other groups of a boot. */
#include "cases.h"

#define KMEMLEAK "/sys/kernel/debug/kmemleak"

TEST(kmemleak_finds_nothing)
{
	/* It reports only what is five seconds old, and unchanged between two scans. */
	write_text(KMEMLEAK, "scan");
	sleep(6);
	write_text(KMEMLEAK, "scan");
	assert_string_equal(read_text(KMEMLEAK), "");
}

TEST(lockdep_is_still_watching)
{
	assert_int_equal(number_after(read_text("/proc/lockdep_stats"), "debug_locks:"), 1);
}

GROUP("leaks", cmocka_unit_test(kmemleak_finds_nothing),
      cmocka_unit_test(lockdep_is_still_watching));
