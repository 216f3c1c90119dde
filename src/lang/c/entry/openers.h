/* Tells from unoptimised, linked IR whether a function opens the paths that it is given. That
 * decides only which inputs pathwise makes up for it, so a guess is enough. */
#ifndef PW_LANG_C_ENTRY_OPENERS_H
#define PW_LANG_C_ENTRY_OPENERS_H

#include "base/map.h"

#include <llvm-c/Types.h>

/* Whether it can reach a call that opens a path which is not a constant. */
bool pw_c_opens_any_path(LLVMValueRef function);
/* Adds the names of the parameters that it passes on, as they are, to be opened. With `only_opened`
 * it leaves out those whose text is also looked at, where a fault could lie. */
void pw_c_list_path_parameters(LLVMValueRef function, bool only_opened, pw_names *names);

#endif
