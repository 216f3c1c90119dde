/* A branch policy as an entry of a result's `learned` field. */
#ifndef PW_WORST_POLICY_JSON_H
#define PW_WORST_POLICY_JSON_H

#include "explore/strategy/policy.h"

#include <jansson.h>

void pw_policy_save(const pw_policy *policy, json_t *entry);
/* Fills in a zeroed policy, which the caller frees even if this fails. False if it is damaged. */
bool pw_policy_load(const json_t *saved, pw_policy *policy);

#endif
