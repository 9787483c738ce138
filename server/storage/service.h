/* The storage of a server that stands alone: SQLite, in its data folder or in memory. It restores
 * every room at the start. A cluster brings its own store, and decides what to restore. */
#pragma once

#include "server/service.h"

extern const Service STORAGE_SERVICE;
