/* Has the comparisons that mutation is unlikely to satisfy log their operands, as AFL++'s CmpLog
 * does: equalities of numbers wider than a byte, and the libc's comparisons of memory. A number
 * costs two stores, so there is one build and not two. */
#ifndef PW_LANG_C_FUZZ_OPERANDS_H
#define PW_LANG_C_FUZZ_OPERANDS_H

#include "lang/c/fuzz/probes.h"

typedef struct pw_c_logged_site {
  uint8_t size; /* of a number, in bytes; 0 for memory */
  bool is_constant;
} pw_c_logged_site;

typedef PW_VECTOR(pw_c_logged_site) pw_c_logged_sites;

/* Appends the sites in the order of their numbers. */
void pw_c_log_operands(const pw_c_prober *prober, pw_c_logged_sites *sites);

#endif
