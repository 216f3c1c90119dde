/* Units: files and other pieces of code as one worker knows them, with the evidence of what it has
 * run in them. */
#ifndef PW_LANG_PHP_MACHINE_UNIT_H
#define PW_LANG_PHP_MACHINE_UNIT_H

#include "lang/php/machine/types.h"
#include "lang/php/project/program.h"
#include "lang/php/syntax/parse.h"

enum {
  PW_PHP_RAN = 1 << 0,    /* the function was entered */
  PW_PHP_SKIPPED = 1 << 1 /* a call of it was replaced by its summary */
};

/* In `reached`, for a file that is read as text. */
enum { PW_PHP_REACHED = 1 << 0, PW_PHP_PRINTED = 1 << 1 };

/* What all of a worker's runs have seen of one file. */
typedef struct pw_php_evidence {
  bool is_included;     /* or run as an entry point */
  bool is_compiled;     /* a text from which code was generated */
  bool is_fragment;     /* included by another file */
  uint8_t *reached;     /* by literal: whether it was evaluated */
  const char **lost_in; /* by literal: a function that took it and gave an unknown, or NULL */
  uint8_t *functions;   /* by the id of a FUNCTION or CLOSURE node */
} pw_php_evidence;

struct pw_php_unit {
  const pw_php_file *file; /* NULL for a prelude or generated code */
  const pw_php_tree *tree;
  uint32_t index; /* for the model */
  bool is_prelude, is_library;
  pw_php_evidence evidence;
  const void **sites; /* by node: an inline cache of its symbol or constant */
  /* Of generated code, which has the index of the file that most of it was made from: */
  const struct pw_php_origins *origins; /* private to state/generated.c */
  const char *path;                     /* of the file that the application wrote it to, or NULL */
  bool is_template;                     /* it was made from a text */
};

pw_php_unit *pw_php_unit_of(pw_php *php, const pw_php_file *file);
/* A unit for code that is in no file, or NULL if it does not parse. A worker makes one for each
 * key.
 */
pw_php_unit *pw_php_unit_from(pw_php *php, const pw_php_source *source, uint64_t key);
/* Whether the code is the application's own, or was generated from that. */
bool pw_php_is_own_unit(const pw_php *php, const pw_php_unit *unit);
/* Whether the running code is a library's. That of the prelude counts as its caller's. */
bool pw_php_is_in_library(const pw_php *php);
/* The entry point's statement coverage of a unit: a flag for each node. */
uint8_t *pw_php_coverage_of(pw_php *php, const pw_php_unit *unit);
void pw_php_free_units(pw_php *php);

#endif
