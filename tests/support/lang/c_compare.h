/* Compares the C machine with a plain native build, which has the system's libc.
 *
 * The program includes tests/lang/c/programs/vm/see.h and defines `void run(const long *in)`. Every
 * value that it passes to SEE must be the same in both. The machine runs each input twice: as
 * values, and as variables that are pinned to those values, so that everything stays a term. */
#ifndef PW_TESTS_SUPPORT_LANG_C_COMPARE_H
#define PW_TESTS_SUPPORT_LANG_C_COMPARE_H

#include "support/lang/c_target.h"

enum { C_COMPARE_INPUTS = 4 };

typedef struct c_comparison {
  c_target *program; /* with its one file and its flags, not yet open */
  const int64_t (*inputs)[C_COMPARE_INPUTS];
  size_t count;
  double native_seconds;
  unsigned collect_every; /* terms are collected at one question in this many */
} c_comparison;

/* Fails the test on any difference, of cost too. False if a native run took too long to compare. */
bool c_compare(const c_comparison *comparison);

#endif
