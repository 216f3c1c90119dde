/* Whether a source file is C or C++, and what follows from that for its compilation.
 *
 * The system's C++ library is partly headers and partly machine code. The headers are made to
 * instantiate every template that they can, and runtime/c/cxx stands in for the machine code. */
#ifndef PW_LANG_C_LOAD_DIALECT_H
#define PW_LANG_C_LOAD_DIALECT_H

#include "lang/c/load/flags.h"

/* These go by the file's name. */
bool pw_c_is_cxx(const char *path);
bool pw_c_is_source(const char *path);

/* Takes out the flags that are only for the other language. */
void pw_c_fit_flags(const char *path, pw_c_flags *flags);
/* Adds the flags that choose the file's language, before its own. `folder` has the headers that
 * pw_c_write_cxx_headers wrote. */
void pw_c_add_dialect(const char *path, const char *folder, pw_c_words *words);
bool pw_c_write_cxx_headers(const char *folder, pw_error *error);

#endif
