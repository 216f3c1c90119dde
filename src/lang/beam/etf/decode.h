/* Reading the external term format, as binary_to_term does. Values may nest to any depth. */
#ifndef PW_LANG_BEAM_ETF_DECODE_H
#define PW_LANG_BEAM_ETF_DECODE_H

#include "base/diagnostic.h"
#include "lang/beam/value/atoms.h"
#include "lang/beam/value/fun.h"

typedef struct pw_beam_etf_options {
  pw_arena *heap;
  pw_beam_atoms *atoms;
  bool existing_atoms; /* refuse an atom that is new */
  /* Finds a closure's code. If it is NULL or finds none, closures are refused. */
  const pw_beam_lambda *(*find_lambda)(void *context, pw_beam_value module, uint32_t index,
                                       uint32_t checksum);
  void *context;
} pw_beam_etf_options;

/* Reads one value, compressed or not, from its version byte on. Stores how many bytes it took in
 * `used`, unless that is NULL. PW_BEAM_NO_VALUE, and the cause, if they are not valid. Pids, ports
 * and references keep their numbers and lose their nodes. */
pw_beam_value pw_beam_etf_decode(const pw_beam_etf_options *options, const void *bytes, size_t size,
                                 size_t *used, pw_error *error);

#endif
