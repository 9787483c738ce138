/* Writes the JSON form of a state, or of a part of one, into that state. */
#pragma once

#include "common/field.h"
#include "server/sim/json_path.h"

#include <cJSON.h>

/* Fields that `json` leaves out keep their values, but an array replaces the whole array, and its
 * elements begin from their defaults. After a failure the state is partly written. */
bool state_read(const Field *fields, void *state, const cJSON *json, const JsonPath *path,
                JsonProblem *problem);

/* Reads one number, bool or enum into `owner`. */
bool state_read_number(const Field *field, void *owner, const cJSON *json, const JsonPath *path,
                       JsonProblem *problem);

/* The same for the member of `object` that is named like the field. `path` is the object's. */
bool state_read_required(const Field *field, void *owner, const cJSON *object, const JsonPath *path,
                         JsonProblem *problem);
bool state_read_optional(const Field *field, void *owner, const cJSON *object, const JsonPath *path,
                         JsonProblem *problem);

/* Fails unless `json` is an object whose keys are each among `keys`, once. They end in NULL. */
bool state_check_keys(const cJSON *json, const char *const *keys, const JsonPath *path,
                      JsonProblem *problem);
