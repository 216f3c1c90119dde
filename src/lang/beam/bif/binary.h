/* Sizes and parts of binaries, and the rest of the module `binary` apart from searching. */
#ifndef PW_LANG_BEAM_BIF_BINARY_H
#define PW_LANG_BEAM_BIF_BINARY_H

#include "lang/beam/code/bif.h"
#include "lang/beam/value/bits.h"

/* The bytes at a position and of a length, which may be negative. Raises badarg unless both are
 * integers and those bytes exist. */
pw_beam_bits pw_beam_binary_part(pw_beam *beam, const pw_beam_bits *bits, pw_beam_value position,
                                 pw_beam_value length);

#endif
