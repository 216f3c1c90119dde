/* Proofs that no request prints a literal. There are three, and each needs more than the one
 * before:
 *
 * - from the text around it (unprintable.h), which always holds;
 * - from names, for a function that no live code names. It holds if all the code was seen and no
 *   call computes its name, however much the run left out;
 * - from the run, for whatever that missed. It holds if the run lost nothing and met no hazard. */
#ifndef PW_LANG_PHP_PROOF_PROOF_H
#define PW_LANG_PHP_PROOF_PROOF_H

#include "lang/php/driver/analysis.h"

/* What is proved of one literal, if the run did not print it. */
enum {
  PW_PHP_UNPRINTABLE = 1 << 0, /* from the text around it */
  PW_PHP_NEVER_NAMED = 1 << 1
};

typedef struct pw_php_proof {
  pw_arena arena;
  uint8_t **marks; /* by own file, then by literal; NULL for a file that was not parsed */
  bool proves_unreached, proves_discarded; /* by the run */
  PW_VECTOR(pw_php_note) unseen;           /* one for each text, the gravest first */
} pw_php_proof;

/* Fills in a zeroed proof. `hidden` says what else of the application was not read, or is NULL. */
void pw_php_prove(pw_php_program *program, const pw_php_analysis *analysis, const char *hidden,
                  pw_php_proof *proof);
void pw_php_proof_free(pw_php_proof *proof);

#endif
