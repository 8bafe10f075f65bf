// SPDX-License-Identifier: MIT
/* Other people's programs run unchanged. Each has to put its picture on the screen. */
#include "program.h"

TEST(modetest_shows_colour_bars)
{
	static const struct sample bars[] = { { 5, 5, 0xc0c0c0 },
					      { 70, 5, 0xc0c000 },
					      { 315, 5, 0x0000c0 } };

	expect_picture("sleep 600 | modetest -M spriteengine -s DVI-D-1:320x200", 320, bars,
		       COUNT(bars));
}

TEST(drm_info_describes_the_card_and_leaves_its_picture_alone)
{
	struct screen screen = screen_open(0);
	struct frame frame = frame_create(screen.fd, 320, 200, 1);
	const char *name, *mode;
	json_t *info;
	double fb;

	screen_show(&screen, frame);
	expect_child_passes(start_script("drm_info -j /dev/dri/card0 >/tmp/drm_info.json"));
	/* Some of its numbers need all 64 bits. */
	info = json_load_file("/tmp/drm_info.json", JSON_DECODE_INT_AS_REAL, NULL);
	assert_int_equal(json_unpack(info, "{s:{s:{s:s}, s:[{s:f, s:{s:s}}]}}", "/dev/dri/card0",
				     "driver", "name", &name, "crtcs", "fb_id", &fb, "mode", "name",
				     &mode),
			 0);
	assert_string_equal(name, "spriteengine");
	assert_string_equal(mode, "320x200");
	assert_int_equal((uint32_t)fb, frame.id);
	json_decref(info);
	expect_frame_on_screen(0, frame);
}

TEST(weston_shows_its_desktop_through_pixman)
{
	static const struct sample desktop[] = { { 320, 5, 0x802040 }, { 320, 400, 0x204080 } };

	expect_picture(
		"export XDG_RUNTIME_DIR=$(mktemp -d) XDG_CACHE_HOME=/tmp LIBSEAT_BACKEND=builtin\n"
		"printf '%s\\n' [shell] background-color=0xff204080 panel-color=0xff802040 "
		">/tmp/weston.ini\n"
		"exec weston --backend=drm-backend.so --use-pixman --continue-without-input "
		"--tty=2 --config=/tmp/weston.ini",
		640, desktop, COUNT(desktop));
}

TEST(xorg_shows_its_root_window_through_modesetting)
{
	static const struct sample grid[] = { { 16, 16, 0xff8000 },
					      { 17, 17, 0x004020 },
					      { 639, 479, 0x004020 } };

	expect_picture("printf '%s\\n' 'Section \"Device\"' 'Identifier \"card\"' 'Driver "
		       "\"modesetting\"' "
		       "'Option \"AccelMethod\" \"none\"' EndSection >/tmp/xorg.conf\n"
		       "/usr/lib/xorg/Xorg :77 -config /tmp/xorg.conf -logfile /tmp/xorg.log "
		       "-noreset -extension GLX &\n"
		       "trap 'kill $!' TERM # it leaves the process group\n"
		       "until xsetroot -display :77 -mod 16 16 -fg '#ff8000' -bg '#004020' "
		       "2>/dev/null; do kill -0 $!; sleep 1; done\n"
		       "wait",
		       640, grid, COUNT(grid));
}

TEST(kmssink_plays_a_video)
{
	static const struct sample bars[] = { { 5, 5, 0xffffff },
					      { 70, 5, 0xffff00 },
					      { 315, 5, 0x0000ff } };

	/* Scanning every installed plug-in would take minutes. */
	expect_picture(
		"export GST_PLUGIN_SYSTEM_PATH=$(mktemp -d) GST_REGISTRY=/tmp/gst-registry\n"
		"for name in coreelements videotestsrc kms; do\n"
		"ln -s /usr/lib/*/gstreamer-1.0/libgst$name.so $GST_PLUGIN_SYSTEM_PATH; done\n"
		"exec gst-launch-1.0 videotestsrc ! video/x-raw,format=BGRx,width=320,height=240 ! "
		"kmssink driver-name=spriteengine force-modesetting=true",
		320, bars, COUNT(bars));
}

GROUP("clients", cmocka_unit_test(modetest_shows_colour_bars),
      cmocka_unit_test(drm_info_describes_the_card_and_leaves_its_picture_alone),
      cmocka_unit_test(weston_shows_its_desktop_through_pixman),
      cmocka_unit_test(xorg_shows_its_root_window_through_modesetting),
      cmocka_unit_test(kmssink_plays_a_video));
