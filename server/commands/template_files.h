/* The files of docs/template, which are inside the program. The build writes the table. */
#pragma once

#include "common/memory.h"

typedef struct TemplateFile {
    const char *name;
    Bytes bytes;
} TemplateFile;

/* Ends in one with no name. */
extern const TemplateFile TEMPLATE_FILES[];
