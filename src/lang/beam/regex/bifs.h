/* The built-ins of the module re. */
#ifndef PW_LANG_BEAM_REGEX_BIFS_H
#define PW_LANG_BEAM_REGEX_BIFS_H

#include "lang/beam/code/bif.h"

extern const pw_beam_bif pw_beam_bifs_regex[];

#endif
