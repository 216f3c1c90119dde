/* Conversions between bitstrings and lists. */
#ifndef PW_LANG_BEAM_BIF_IOLISTS_H
#define PW_LANG_BEAM_BIF_IOLISTS_H

#include "lang/beam/code/bif.h"

/* The built-in iolist_to_binary/1. */
pw_beam_value pw_beam_iolist_to_binary(pw_beam *beam, const pw_beam_value *arguments);

#endif
