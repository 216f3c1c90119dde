/* Starting the helper's VM. */
#ifndef PW_LANG_BEAM_HELPER_LAUNCH_H
#define PW_LANG_BEAM_HELPER_LAUNCH_H

#include "base/os/coprocess.h"

/* A temporary folder that holds runtime/beam. The caller removes it and frees the name. */
char *pw_beam_launch_unpack(pw_error *error);
/* Starts `erl` on that folder. NULL on failure. */
pw_coprocess *pw_beam_launch_start(const char *folder, pw_error *error);
/* The flag that has a VM in this folder take names of files as UTF-8, whatever the locale. If the
 * folder's own is not, such a VM would hang as it starts, so then it is Latin-1. */
const char *pw_beam_launch_name_flag(const char *folder);

#endif
