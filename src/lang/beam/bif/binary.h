/* What the built-ins on binaries share. */
#ifndef PW_LANG_BEAM_BIF_BINARY_H
#define PW_LANG_BEAM_BIF_BINARY_H

#include "lang/beam/machine/machine.h"
#include "lang/beam/value/bits.h"

/* The bytes at a position and of a length, which may be negative. Raises badarg unless both are
 * integers and those bytes exist. */
pw_beam_bits pw_beam_binary_part(pw_beam *beam, const pw_beam_bits *bits, pw_beam_value position,
                                 pw_beam_value length);
/* The built-in iolist_to_binary/1. */
pw_beam_value pw_beam_iolist_to_binary(pw_beam *beam, const pw_beam_value *arguments);

#endif
