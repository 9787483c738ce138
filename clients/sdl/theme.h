/* The colours of the interface. They are the page's. */
#pragma once

#define THEME_GROUND 0x0b0e1affU
#define THEME_PANEL 0x151a2effU
#define THEME_RAISED 0x232a4affU
#define THEME_LINE 0x343d68ffU
#define THEME_INK 0xf1f3fcffU
#define THEME_MUTED 0xa7b0d4ffU
#define THEME_ACCENT 0x5ee6c4ffU
#define THEME_GOLD 0xffd166ffU
#define THEME_HEART 0xff7d92ffU
#define THEME_BACKDROP 0x05070eccU
