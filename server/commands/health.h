/* `carom health [URL]`: asks a server whether it is ready, where there is no curl to do so. */
#pragma once

/* argv[0] is "health". Returns the exit status. */
int health_command(int argc, char **argv);
