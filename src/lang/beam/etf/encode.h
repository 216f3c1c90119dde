/* Writing the external term format, as term_to_binary does. Values may nest to any depth. */
#ifndef PW_LANG_BEAM_ETF_ENCODE_H
#define PW_LANG_BEAM_ETF_ENCODE_H

#include "base/text.h"
#include "lang/beam/value/atoms.h"

/* Appends the version byte and the value, with atoms in UTF-8. False if it holds anything lazy or
 * symbolic, or a native fun, or takes more than a gigabyte. */
bool pw_beam_etf_encode(const pw_beam_atoms *atoms, pw_beam_value value, pw_text *bytes);
/* Likewise with atoms in Latin-1 where they fit, as OTP 25 and earlier write them. */
bool pw_beam_etf_encode_latin1(const pw_beam_atoms *atoms, pw_beam_value value, pw_text *bytes);

#endif
