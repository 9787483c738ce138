/* Tells the operator of each fault in a world's rules: a line in the log, a metric, and a scenario.
 * As it starts, it plays a short game of each world, so that a plain mistake is told at once. */
#pragma once

#include "server/service.h"

extern const Service FAULTS_SERVICE;
