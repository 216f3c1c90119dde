/* Hash flooding: the policy "the same slot for every key, and no key twice".
 *
 * Following it decision by decision would put n^2/2 probes to the solver. Instead one concolic run
 * shows how a slot is computed from a key, and the solver is asked that one question n times. */
#ifndef PW_WORST_POLICY_COLLIDE_H
#define PW_WORST_POLICY_COLLIDE_H

#include "worst/core/context.h"

/* Replaces the keys among random inputs with keys that collide, within the executor's limits. Keys
 * are elements, rows or equal pieces of an array. `site` is where the slot is used. False if no
 * index depends on just one key, or the budget ran out. */
bool pw_collide_keys(pw_worst_context *context, pw_inputs *inputs, pw_site *site);

#endif
