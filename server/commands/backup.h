/* `carom backup` and `carom restore`. They take their own name first, and return the exit status.
 */
#pragma once

int backup_command(int argc, char **argv);
int restore_command(int argc, char **argv);
