/* A party's standings for a spreadsheet. */
#pragma once

/* From the JSON of /api/parties/ID: UTF-8 with a byte order mark, and no cell that would be run as
 * a formula. The caller frees it. */
char *standings_csv(const char *json);
