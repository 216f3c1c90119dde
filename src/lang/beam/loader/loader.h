/* Reading a .beam file: its container, its tables, and then its instructions.
 *
 * Whatever an instruction names is checked to exist. As on the real VM, the instructions are not
 * proved to make sense together. */
#ifndef PW_LANG_BEAM_LOADER_LOADER_H
#define PW_LANG_BEAM_LOADER_LOADER_H

#include "base/diagnostic.h"
#include "base/text.h"
#include "lang/beam/code/linker.h"

/* Fills in a module whose `file`, `is_users` and `first_line` are set, and whose `name` is what the
 * file must define or PW_BEAM_NO_VALUE. Takes the image. Changes no function unless it succeeds. */
bool pw_beam_loader_run(pw_beam_linker *linker, pw_beam_module *module, pw_text *image,
                        pw_error *error);

#endif
