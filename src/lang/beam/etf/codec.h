/* The external term format: term_to_binary and binary_to_term. Values may nest to any depth. */
#ifndef PW_LANG_BEAM_ETF_CODEC_H
#define PW_LANG_BEAM_ETF_CODEC_H

#include "base/diagnostic.h"
#include "base/text.h"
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

/* Appends the version byte and the value, with atoms in UTF-8. False if it holds anything lazy or
 * symbolic, or a native fun, or takes more than a gigabyte. */
bool pw_beam_etf_encode(const pw_beam_atoms *atoms, pw_beam_value value, pw_text *bytes);
/* Likewise with atoms in Latin-1 where they fit, as OTP 25 and earlier write them. */
bool pw_beam_etf_encode_latin1(const pw_beam_atoms *atoms, pw_beam_value value, pw_text *bytes);

#endif
