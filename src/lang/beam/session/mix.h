/* Mix projects. One is compiled into our cache, so that its own folder is left as it was. */
#ifndef PW_LANG_BEAM_SESSION_MIX_H
#define PW_LANG_BEAM_SESSION_MIX_H

#include "explore/target/target.h"

bool pw_beam_mix_is_project(const char *path);
/* Compiles the project, and has project.exs, from the helper's folder, write the file `facts`. */
bool pw_beam_mix_compile(const char *project, const char *helper_folder, const char *facts,
                         bool has_stubs, const pw_target_request *request, pw_error *error);

#endif
