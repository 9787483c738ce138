#include "common/content.h"

const ContentKind LBREAKOUT2_LEVELS = {.extension = "txt", .label = "Levels"};
