/* The rewriters that turn the many opcodes of the bit syntax into the few operations that the
 * interpreter has. */
#ifndef PW_LANG_BEAM_LOADER_REWRITE_BITS_H
#define PW_LANG_BEAM_LOADER_REWRITE_BITS_H

#include "lang/beam/loader/opcodes.h"

pw_beam_rewriter pw_beam_rewrite_create, pw_beam_rewrite_begin, pw_beam_rewrite_put,
    pw_beam_rewrite_put_string, pw_beam_rewrite_size, pw_beam_rewrite_start_match,
    pw_beam_rewrite_get, pw_beam_rewrite_match_string, pw_beam_rewrite_test_unit,
    pw_beam_rewrite_match;

#endif
