/* A party's standings for a spreadsheet. */
#pragma once

#include "common/memory.h"

/* From the JSON of /api/parties/ID: UTF-8 with a byte order mark, and no cell that would be run as
 * a formula. The caller frees it. */
char *standings_csv(Bytes json);
