/* Links the user's files into one module, or takes that from the cache. */
#ifndef PW_LANG_C_LOAD_JOIN_H
#define PW_LANG_C_LOAD_JOIN_H

#include "lang/c/load/archive.h"

typedef struct pw_c_joiner {
  pw_c_archive *archive;
  pw_error llvm_error; /* LLVM's latest */
} pw_c_joiner;

/* The module of the units that pw_c_select took, in which the callee's unit keeps its static names.
 * NULL on an error. */
LLVMModuleRef pw_c_join(pw_c_joiner *joiner, const pw_c_unit_list *taken, pw_c_unit *callee_unit);
/* Takes the source, whether or not it can be linked, unless there is no time to try. */
bool pw_c_join_into(pw_c_joiner *joiner, LLVMModuleRef module, LLVMModuleRef *source,
                    const char *name);
/* Has the linker copy a definition only if something needs it. A visitor of globals. */
void pw_c_make_optional(LLVMValueRef global, void *unused);

#endif
