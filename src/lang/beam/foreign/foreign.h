/* Functions that the interpreter cannot run: built-ins that it lacks, NIFs, and whatever has an
 * effect. treatment.h says which of them run on the helper and which end the path. */
#ifndef PW_LANG_BEAM_FOREIGN_FOREIGN_H
#define PW_LANG_BEAM_FOREIGN_FOREIGN_H

#include "lang/beam/machine/machine.h"

typedef enum pw_beam_foreign_cause {
  PW_BEAM_FOREIGN_NATIVE,   /* a built-in that we lack, or a NIF, which may be a local function */
  PW_BEAM_FOREIGN_WITHHELD, /* pw_beam_is_withheld said so */
  PW_BEAM_FOREIGN_UNDEFINED /* no such module on the code path, or it exports no such function */
} pw_beam_foreign_cause;

/* Stands in for a function that cannot be interpreted, as a built-in would: it returns a value,
 * raises, or ends the path. PW_BEAM_NO_VALUE raises undef. */
pw_beam_value pw_beam_call_foreign(pw_beam *beam, pw_beam_foreign_cause why, pw_beam_mfa function,
                                   const pw_beam_value *arguments);

/* Runs a pure function on the helper, and returns or raises as it does. */
pw_beam_value pw_beam_call_on_helper(pw_beam *beam, pw_beam_mfa function,
                                     const pw_beam_value *arguments);
#define PW_BEAM_ON_HELPER(beam, module, name, ...)                                                 \
  pw_beam_call_on_helper(beam,                                                                     \
                         (pw_beam_mfa){PW_BEAM_ATOM(beam, module), PW_BEAM_ATOM(beam, name),       \
                                       PW_COUNT(((const pw_beam_value[]){__VA_ARGS__}))},          \
                         (const pw_beam_value[]){__VA_ARGS__})

/* Ends the path at something that is not modelled, naming the call by which the user's code came
 * to it. `need` completes "which needs". */
_Noreturn void pw_beam_refuse(pw_beam *beam, const char *need);

#endif
