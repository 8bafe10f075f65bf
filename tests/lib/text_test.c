/* SPDX-License-Identifier: MIT */
#include "fixture.h"

#include <sys/stat.h>

static void paint_letter_t(int x, int y, se_colour colour)
{
	paint_rect((se_rect){ x, y + 1, 5, 1 }, colour);
	paint_rect((se_rect){ x + 2, y + 1, 1, 7 }, colour);
}

static void text_is_formatted_aligned_and_shadowed(void **state)
{
	se_point size = se_text_size(se, (se_text){ .scale = se_scale(2, 3) }, "é€\r\nT");

	assert_int_equal(size.x, 24);
	assert_int_equal(size.y, 60);

	se_draw_text(se, (se_text){ 1, 2, .colour = RED, .shadow = BLUE }, "%3s", "T");
	se_draw_text(se, (se_text){ 40, 20, .align = SE_ALIGN_RIGHT }, "T\nT T");
	se_draw_text(se, (se_text){ 50, 0, .align = SE_ALIGN_CENTRE }, "T");
	paint_letter_t(14, 3, BLUE);
	paint_letter_t(13, 2, RED);
	paint_letter_t(34, 20, SE_WHITE);
	paint_letter_t(22, 30, SE_WHITE);
	paint_letter_t(34, 30, SE_WHITE);
	paint_letter_t(47, 0, SE_WHITE);
	assert_frame();
}

static void stray_bytes_and_missing_characters_are_question_marks(void **state)
{
	se_draw_text(se, (se_text){ 0 }, "???T??T?");
	memcpy(expected, show(), sizeof(expected));
	se_draw_text(se, (se_text){ 0 }, "\x80\xff\xe2\x82T\xc1\x81😀T\xf0");
	assert_frame();
}

/* A 3x4 "A" and a 2x2 "€", with a kerning between them. */
static struct art save_page(void)
{
	struct art page = make_art(8, 4, 0);

	assert_int_equal(mkdir("my fonts", 0700), 0);
	assert_true(se_png_save(se, "my fonts/a page.png", page.pixels, 8, 4));
	return page;
}

static void check_font(const char *path, struct art page)
{
	se_font *font = se_font_load(se, path);

	se_draw_text(se, (se_text){ 10, 5, .font = font }, "A€ A\n€");
	se_font_free(font);
	for (int i = 0; i < 12; i++) {
		paint(10 + i % 3, 6 + i / 3, page.pixels[i / 3 * 8 + i % 3]);
		paint(24 + i % 3, 6 + i / 3, page.pixels[i / 3 * 8 + i % 3]);
	}
	for (int i = 0; i < 4; i++) {
		paint(14 + i % 2, 7 + i / 2, page.pixels[(1 + i / 2) * 8 + 4 + i % 2]);
		paint(9 + i % 2, 14 + i / 2, page.pixels[(1 + i / 2) * 8 + 4 + i % 2]);
	}
	assert_frame();
}

static void a_bmfont_loads_from_text(void **state)
{
	struct art page = save_page();

	write_text(
		"my fonts/font.fnt",
		"\xef\xbb\xbfinfo face=\"Odd = Name\" size=4 padding=0,0,0,0\r\n"
		"common lineHeight=7 base=4 pages=1 packed=0\r\n"
		"page id=0 file=\"a page.png\"\r\nchars count=3\r\n"
		"char id=8364 x=4  y=1  width=2 height=2 xoffset=-1 yoffset=2 xadvance=4 page=0\r\n"
		"char id=65   x=0  y=0  width=3 height=4 xoffset=0 yoffset=1 xadvance=7 page=0\r\n"
		"char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=5 letter=\" "
		"\"\r\n"
		"kerning first=65 second=8364 amount=-2\r\n");
	check_font("my fonts/font.fnt", page);
}

static void a_bmfont_loads_from_xml(void **state)
{
	struct art page = save_page();

	write_text("font.fnt",
		   "<?xml version='1.0'?>\n<font><common lineHeight='7'/>"
		   "<pages><page id='0' file='my fonts\\a page.png'/></pages><chars>"
		   "<char id='32' x='0' y='0' width='0' height='0' xoffset='0' yoffset='0' "
		   "xadvance='5'/>"
		   "<char id='65' x='0' y='0' width='3' height='4' xoffset='0' yoffset='1' "
		   "xadvance='7'/>"
		   "<char id='8364' x='4' y='1' width='2' height='2' xoffset='-1' yoffset='2'"
		   " xadvance='4'/></chars>"
		   "<kernings><kerning first='65' second='8364' amount='-2'/></kernings></font>");
	check_font("font.fnt", page);
}

static void a_bmfont_loads_from_binary_and_not_when_cut(void **state)
{
	static const char data[] = "BMF\3"
				   "\2\17\0\0\0\7\0\4\0\10\0\4\0\1\0\0\0\0\0\0"
				   "\3\13\0\0\0a page.png\0"
				   "\4\74\0\0\0"
				   " \0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\5\0\0\17"
				   "A\0\0\0\0\0\0\0\3\0\4\0\0\0\1\0\7\0\0\17"
				   "\254 \0\0\4\0\1\0\2\0\2\0\377\377\2\0\4\0\0\17"
				   "\5\12\0\0\0A\0\0\0\254 \0\0\376\377";
	struct art page = save_page();

	write_file("my fonts/font.fnt", data, sizeof(data) - 1);
	check_font("my fonts/font.fnt", page);
	for (size_t size = 0; size < 105; size++) {
		write_file("my fonts/cut.fnt", data, size);
		assert_null(se_font_load(se, "my fonts/cut.fnt"));
		assert_error("my fonts/cut.fnt: ");
	}
}

static void a_grey_page_is_coverage(void **state)
{
	se_png_save(se, "grey.png", (se_colour[]){ SE_BLACK, SE_RGB(99, 99, 99) }, 2, 1);
	write_text("font.fnt",
		   "common lineHeight=1\npage id=0 file=grey.png\n"
		   "char id=65 x=0 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=2");
	se_clear(se, BLUE);
	se_draw_text(se, (se_text){ .font = se_font_load(se, "font.fnt") }, "A");
	paint_rect((se_rect){ 0, 0, WIDTH, HEIGHT }, BLUE);
	paint(1, 0, SE_RGBA(255, 255, 255, 99));
	assert_frame();
}

static void a_broken_font_names_the_file_and_line(void **state)
{
	static const char *const cases[][2] = {
		{ "common lineHeight=7\npage id=0 file=gone.png",
		  "font.fnt:2: gone.png: No such file" },
		{ "common lineHeight=tall", "font.fnt:1: lineHeight is missing, or not a number" },
		{ "page id=0 file=\"my fonts/a page.png\"\n\n"
		  "char id=65 x=7 y=0 width=3 height=4 xoffset=0 yoffset=0 xadvance=1",
		  "font.fnt:3: my fonts/a page.png: a part of 3x4 at 7,0 is not within 8x4" },
		{ "<font>\n<common lineHeight='7'>\n</font>", "font.fnt:3: mismatched tag" },
		{ "Dear diary", "font.fnt: not a BMFont file" },
	};

	save_page();
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		write_text("font.fnt", cases[i][0]);
		assert_null(se_font_load(se, "font.fnt"));
		assert_error(cases[i][1]);
	}
}

GROUP(text, TEST(text_is_formatted_aligned_and_shadowed),
      TEST(stray_bytes_and_missing_characters_are_question_marks), TEST(a_bmfont_loads_from_text),
      TEST(a_bmfont_loads_from_xml), TEST(a_bmfont_loads_from_binary_and_not_when_cut),
      TEST(a_grey_page_is_coverage), TEST(a_broken_font_names_the_file_and_line));
