/* Text without the differences that whoever types it does not mean. The results are to be freed. */
#pragma once

#include <stdint.h>

/* Without case, width or accents, so that strstr finds "zoe" in "Zoë". */
char *fold_for_search(const char *text);

/* Without what a phone's keyboard changes or adds: case, width, spaces, curly quotes, long dashes
 * and Arabic digits. Accents stay. Digests of it are stored, so it must not change. */
char *fold_password(const char *text);

/* The plain letter for a small one whose mark Unicode does not count as an accent, such as ø. */
uint32_t letter_without_stroke(uint32_t code_point);
