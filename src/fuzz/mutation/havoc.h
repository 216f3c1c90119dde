/* Havoc: random edits of a string of elements, which draw on a dictionary and on other inputs. */
#ifndef PW_FUZZ_MUTATION_HAVOC_H
#define PW_FUZZ_MUTATION_HAVOC_H

#include "base/random.h"
#include "explore/target/runner.h"

typedef struct pw_havoc {
  pw_random random;
  pw_tokens tokens;          /* a token that is listed twice is twice as likely */
  PW_VECTOR(pw_span) donors; /* other strings of the same kind */
  size_t unit;               /* the bytes of an element, which edits keep whole */
  size_t focus;              /* where the last edit ended; the next is often made there */
  pw_text piece;
} pw_havoc;

/* A number below the bound, which is from 1 to 2^32. */
static inline size_t pw_havoc_below(pw_havoc *havoc, size_t bound) {
  return (size_t)((pw_random_next(&havoc->random) >> 32) * bound >> 32);
}

/* Makes one edit. The string may grow to `most` bytes. */
void pw_havoc_edit(pw_havoc *havoc, pw_text *bytes, size_t most);
void pw_havoc_free(pw_havoc *havoc);

/* Replaces `removed` bytes from `at` on with others, which lie elsewhere. */
void pw_havoc_replace(pw_text *bytes, size_t at, size_t removed, pw_span inserted);
/* Cuts the string, or adds zeroes. */
void pw_havoc_resize(pw_text *bytes, size_t size);

#endif
