#pragma once

#define CAROM_VERSION "1.0.0"
