/* Gives each edge of the user's code a counter of 32 bits, and ties it to the interpreter's
 * question.
 *
 * A small function that is called from several places has counters for each of them, so a shared
 * helper is not covered once and for all. Undefined behaviour that a real run survives counts as an
 * edge too, which makes its first occurrence new coverage; and so does a part of a constant string
 * that has been matched. */
#ifndef PW_LANG_C_FUZZ_EDGES_H
#define PW_LANG_C_FUZZ_EDGES_H

#include "base/map.h"
#include "lang/c/fuzz/probes.h"

/* The module must have been lowered, and not yet confined. `texts` gets the bytes of tokens and
 * the names of files. For measuring, loops are counted too, and undefined behaviour is not. */
bool pw_c_count_edges(const pw_c_prober *prober, bool measures, pw_instrumentation *counted,
                      pw_names *texts, pw_error *error);

#endif
