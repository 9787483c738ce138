/* `carom levels [--json] FILE`: checks a level set, and draws it as text. */
#pragma once

/* argv[0] is "levels". Returns the exit status. */
int levels_command(int argc, char **argv);
