/* Brute force as the oracle of a complete search.
 *
 * Each generated program has inputs of wide types in small ranges. The real runtime runs every
 * input, and a search that says it is complete must fail at exactly the same lines. Programs are
 * compiled in batches, and each depends only on its seed. PATHWISE_COUNT says how many are tried,
 * from PATHWISE_SEED on. PATHWISE_FOLDED is the percentage of inputs that are FOLDED; by default
 * none are, since Z3's limit in time then decides which searches are complete. */
#ifndef PW_TESTS_BRUTE_FORCE_ORACLE_H
#define PW_TESTS_BRUTE_FORCE_ORACLE_H

#include "brute_force/grammar.h"
#include "bugs/bugs.h"
#include "support/scratch.h"

enum { PROGRAM_INPUTS = 3 };

/* What keeps an input in its range. */
typedef enum fence {
  DECLARED, /* the search is told the range */
  GUARDED,  /* the program returns for any other value */
  FOLDED    /* it maps every other value into the range, so the solver cannot just try them all */
} fence;

typedef struct program {
  uint64_t seed;
  pw_random random;
  range inputs[PROGRAM_INPUTS];
  fence fences[PROGRAM_INPUTS];
  size_t start, end; /* of its text in the batch's source */
} program;

typedef struct batch {
  scratch files;
  grammar *grammar;
  program *programs;
  size_t count;
  pw_text source;
  pw_target_request request; /* comes with its budget and ledger */
} batch;

typedef struct language {
  const char *grammar, *prelude; /* paths; the source starts with the prelude */
  size_t usual_count;
  /* Chooses the ranges of one program, and appends it to the source. */
  void (*write)(batch *all, size_t index);
  /* Compiles the source, and runs every input. The text that it returns, in the batch's files, has
   * a row for each line at which a program fails: its index, the line, and an input that does so.
   */
  const char *(*run)(batch *all);
  pw_target *(*open)(batch *all, pw_error *error);
  /* Makes a search of the target be of this program. */
  void (*select)(const batch *all, size_t index, pw_bugs_options *options);
} language;

/* A few numbers within `type`: usually around 0, and else around a power of two or at an end. */
range oracle_range(pw_random *random, range type);
/* Fails the test if a search disagrees with brute force, or if many are incomplete. */
void oracle_compare(const language *subject);

#endif
