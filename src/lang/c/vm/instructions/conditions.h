/* The conditions that comparisons, branches and switches test, with a cache. Every path replays the
 * decisions of an earlier one, and finding a condition again is several times quicker than
 * simplifying it. */
#ifndef PW_LANG_C_VM_INSTRUCTIONS_CONDITIONS_H
#define PW_LANG_C_VM_INSTRUCTIONS_CONDITIONS_H

#include "lang/c/vm/core/machine.h"

/* Released with free(). */
struct pw_c_condition_cache *pw_c_condition_cache_new(void);

/* What a comparison or a branch tests. */
pw_term pw_c_condition_of(pw_c_machine *machine, const pw_c_instruction *at, const pw_c_slot *left,
                          const pw_c_slot *right);

/* Some of a switch's cases, by their positions among them. */
typedef struct pw_c_case_range {
  uint32_t first, end;
} pw_c_case_range;

/* Whether a switch on a term takes this jump, which is not its default, by one of these cases. */
pw_term pw_c_condition_of_case(pw_c_machine *machine, const pw_c_instruction *at,
                               pw_c_case_range range, uint32_t jump);

#endif
