/* A C program written out in a test, opened as a target, and run on concrete inputs. */
#ifndef PW_TESTS_SUPPORT_LANG_C_TARGET_H
#define PW_TESTS_SUPPORT_LANG_C_TARGET_H

#include "explore/target/target.h"
#include "support/scratch.h"

enum { C_TARGET_MAX_FILES = 4 };

typedef struct c_target {
  scratch scratch;
  const char *files[C_TARGET_MAX_FILES];
  pw_target_request request; /* a test may set its flags and cost before opening */
  pw_ledger ledger;
  pw_error error;
  pw_target *target;
  pw_inputs inputs;
} c_target;

/* With `source` as a.c, unless it is NULL. */
c_target *c_target_new(const char *source);
void c_target_add(c_target *self, const char *name, const char *content);
void c_target_free(c_target *self);

/* Each fails the test unless opening goes as it says. A target that is open is closed first. */
void c_target_open(c_target *self, const char *call);
void c_target_refuses(c_target *self, const char *call, const char *message);

/* Describes `inputs` at this size, with the values 1, 2, 3... in each. */
void c_target_fill(c_target *self, uint64_t size);
pw_outcome c_target_run_real(c_target *self, double seconds);
/* Runs `inputs` natively and in the interpreter, which must end alike, and if they return must
 * cost the same. Gives the native outcome. */
pw_outcome c_target_run_both(c_target *self);

#endif
