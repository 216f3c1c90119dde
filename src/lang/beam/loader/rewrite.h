/* The rewriters of opcodes that do not become one operation with the same operands, those of the
 * bit syntax aside. */
#ifndef PW_LANG_BEAM_LOADER_REWRITE_H
#define PW_LANG_BEAM_LOADER_REWRITE_H

#include "lang/beam/loader/opcodes.h"

pw_beam_rewriter pw_beam_rewrite_label, pw_beam_rewrite_function, pw_beam_rewrite_on_load,
    pw_beam_rewrite_line, pw_beam_rewrite_prologue, pw_beam_rewrite_call, pw_beam_rewrite_call_fun,
    pw_beam_rewrite_make_fun, pw_beam_rewrite_bif, pw_beam_rewrite_select,
    pw_beam_rewrite_unsupported;

#endif
