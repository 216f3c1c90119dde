/* What the built-ins on binaries share. */
#ifndef PW_LANG_BEAM_BIF_BINARY_H
#define PW_LANG_BEAM_BIF_BINARY_H

#include "lang/beam/value/bits.h"
#include "lang/beam/vm/machine.h"

/* The bytes at a position and of a length, which may be negative. Raises badarg unless both are
 * integers and those bytes exist. */
pw_bits pw_binary_part(pw_beam *beam, const pw_bits *bits, pw_value position, pw_value length);
/* The built-in iolist_to_binary/1. */
pw_value pw_iolist_to_binary(pw_beam *beam, const pw_value *arguments);

#endif
