/* jsmn is one header, and this is the one place that compiles its functions. */
#define JSMN_STRICT
#define JSMN_PARENT_LINKS
#include <jsmn.h>
