/* Gives a program the files that exist when it starts: /dev, /tmp, a working folder with the input
 * files, and copies of the real files that the user has named. They become a constant of its
 * module, as runtime/c/libc/files/given.h has it, so no run ever opens a real one. */
#ifndef PW_LANG_C_ENTRY_FILE_TREE_H
#define PW_LANG_C_ENTRY_FILE_TREE_H

#include "base/strings.h"
#include "lang/c/entry/harness.h"

/* `options` are the values of --file. The call's strings may name real files too. */
bool pw_c_give_files(pw_c_harness *harness, const pw_strings *options, pw_error *error);

#endif
