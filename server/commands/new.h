/* `carom new DIR`. */
#pragma once

/* argv[0] is "new". Returns the exit status. */
int new_command(int argc, char **argv);
