/* A temporary folder for one test, and whole files in it. Any failure fails the test. */
#ifndef PW_TESTS_SUPPORT_SCRATCH_H
#define PW_TESTS_SUPPORT_SCRATCH_H

#include "base/memory.h"

/* Every string returned here lives until scratch_close. */
typedef struct scratch {
  char *folder;
  pw_arena arena;
} scratch;

scratch scratch_open(void);
void scratch_close(scratch *self);
/* The same as a cmocka fixture, whose state is the scratch. */
int scratch_setup(void **state);
int scratch_teardown(void **state);
const char *scratch_path(scratch *self, const char *name);
/* Returns the file's path. */
const char *scratch_write(scratch *self, const char *name, const char *content);
/* The content, followed by a NUL. `size` may be NULL. */
const char *scratch_read(scratch *self, const char *name, size_t *size);

/* Fails the test, showing both, unless `part` occurs in `text`. */
void assert_mentions(const char *text, const char *part);

#endif
