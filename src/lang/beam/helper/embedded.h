/* What the build embeds from runtime/beam, so that the binary needs no other files. */
#ifndef PW_LANG_BEAM_HELPER_EMBEDDED_H
#define PW_LANG_BEAM_HELPER_EMBEDDED_H

#include "base/embedded.h"

extern const pw_embedded pw_beam_helper_files[];

#endif
