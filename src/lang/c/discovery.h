/* Discovers the inputs that a program asks for while it runs, by running a few paths, and turns
 * them into declared inputs. `worst` needs that, since it must know the inputs' shape beforehand.
 */
#ifndef PW_LANG_C_DISCOVERY_H
#define PW_LANG_C_DISCOVERY_H

#include "explore/target/target.h"

/* The longest streams of a few paths, at each of two small sizes. Zeroed has none. */
typedef struct pw_c_discovery {
  pw_arena arena;
  pw_inputs small, large;
} pw_c_discovery;

/* The target's plan of streams must have `is_discovery` set. */
bool pw_c_discovery_run(const pw_target *target, const pw_budget *budget, pw_c_discovery *discovery,
                        pw_error *error);
/* Appends the streams at the inputs' size. Text has n bytes, and the rest grow as they were seen
 * to, in a straight line. */
bool pw_c_discovery_describe(const pw_c_discovery *discovery, pw_inputs *inputs, pw_error *error);

#endif
