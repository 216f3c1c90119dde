/* Chooses the files to link: those that were named, and those that define what the call reaches.
 *
 * It follows the references of single functions and variables, and compiles a file only when its
 * text suggests that it defines a name that is needed. Guesses only decide the order of looking:
 * what a file defines is always read from its bitcode. */
#ifndef PW_LANG_C_LOAD_SELECT_H
#define PW_LANG_C_LOAD_SELECT_H

#include "lang/c/load/callee.h"

/* Fills an empty list, and sets each unit's `is_linked`, `links_inlined` and `hidden`. `libc` tells
 * which names need no file. Two named files that define one name are an error. */
bool pw_c_select(pw_c_archive *archive, const pw_c_callee *callee, LLVMModuleRef libc,
                 pw_c_unit_list *taken);

#endif
