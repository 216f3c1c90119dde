/* What programs are linked against: the interpreter's handlers, every family of built-ins, and
 * the rules for foreign calls. */
#ifndef PW_LANG_BEAM_SESSION_LINKAGE_H
#define PW_LANG_BEAM_SESSION_LINKAGE_H

#include "lang/beam/code/linker.h"

extern const pw_beam_linkage pw_beam_standard_linkage;

#endif
