/* `carom sim [--check | --step] [--replay OUT] FILE`. */
#pragma once

/* argv[0] is "sim". Returns the exit status. */
int sim_command(int argc, char **argv);
