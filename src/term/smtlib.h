/* Conjunctions of terms as SMT-LIB 2 scripts. */
#ifndef PW_TERM_SMTLIB_H
#define PW_TERM_SMTLIB_H

#include "base/text.h"
#include "term/term.h"

/* Appends declarations, one assertion for each constraint, and (check-sat). Shared subterms are
 * defined once. Variables are called NAME_INDEX, after `group_names` where it names the group. */
void pw_smtlib_write(const pw_terms *terms, const pw_term *constraints, size_t count,
                     const char *const *group_names, size_t group_count, pw_text *script);

#endif
