/* SPDX-License-Identifier: MIT */
/* Text in the built-in font, aligned, scaled and measured. F1 shows the statistics. */
#include <spriteengine.h>

int main(void)
{
	static const char note[] = "Sphinx of black quartz, judge my vow.\n"
				   "JACKDAWS LOVE MY BIG SPHINX OF QUARTZ\n"
				   "0123456789 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\n"
				   "¿Déjà vu? Größe, Ærø, Plzeň, ÀÇÑÖ © €5 ♥";
	se_engine *se = se_open((se_config){ .title = "text", .width = 320, .height = 120 });
	se_point size = se_text_size(se, (se_text){ 0 }, note);

	while (se_frame(se)) {
		se_show_statistics(se, se_key(se, SE_KEY_F1));
		se_clear(se, SE_RGB(47, 79, 158));
		se_draw_text(se,
			     (se_text){ .x = 160,
					.y = 10,
					.align = SE_ALIGN_CENTRE,
					.scale = se_scale(2, 2),
					.colour = SE_RGB(255, 212, 96),
					.shadow = SE_BLACK },
			     "spriteengine");
		se_draw_box(se, (se_box){ 26, 42, size.x + 8, size.y + 8,
					  .colour = SE_RGBA(0, 0, 0, 96) });
		se_draw_text(se, (se_text){ .x = 30, .y = 46 }, "%s", note);
		se_draw_text(se, (se_text){ .x = 316, .y = 107, .align = SE_ALIGN_RIGHT },
			     "tick %d", (int)se_clock(se));
	}
	return se_close(se);
}
