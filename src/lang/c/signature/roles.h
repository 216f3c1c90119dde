/* What the parameters of a function, or the members of a structure, seem to be for, going by their
 * types, names and neighbours. A role is the constant to pass: "n", "0" or "n-1". */
#ifndef PW_LANG_C_SIGNATURE_ROLES_H
#define PW_LANG_C_SIGNATURE_ROLES_H

#include "lang/c/signature/signature.h"

typedef enum pw_c_measure { PW_C_UNMEASURED, PW_C_PERHAPS_MEASURED, PW_C_MEASURED } pw_c_measure;

/* Whether a name matches one of a NULL-terminated list of patterns, in any case. */
bool pw_c_is_named(const char *name, const char *const *patterns);
/* The role that an integer of this name has beside an array; or NULL. */
const char *pw_c_role_of(const char *name, pw_c_canonical_type canonical);
const char *pw_c_role_by_name(const pw_c_parameter *parameter);
bool pw_c_is_count(const pw_c_parameter *parameter);
bool pw_c_is_result(const pw_c_parameter *parameter);
bool pw_c_is_text(const pw_c_parameter *parameter);
bool pw_c_is_pointer(const pw_c_parameter *parameter);

/* Whether it points to n things. A pointer to a structure is to one of them, unless a length
 * follows it and they are flat. A pointer to pointers needs a length beside it. */
bool pw_c_is_sequence(const pw_c_signature *signature, size_t index);
/* The constant to pass for this parameter, or NULL if it is an input. */
const char *pw_c_constant_for(const pw_c_signature *signature, size_t index);
/* A length is of the sequence just before it, or else of the one just after. It may also be of the
 * others in that row; and of any, if it stands beside none. */
pw_c_measure pw_c_measure_by(const pw_c_signature *group, size_t length, size_t index);

#endif
