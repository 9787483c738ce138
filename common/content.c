#include "common/content.h"

#include "common/sentence.h"

const ContentKind LBREAKOUT2_LEVELS = {.extension = "txt", .label = N_("Levels")};
