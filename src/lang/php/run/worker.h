/* Runs entry points, one at a time, on both sides of every unknown branch. A worker belongs to one
 * thread at a time. An entry's model does not depend on what the worker ran before. */
#ifndef PW_LANG_PHP_RUN_WORKER_H
#define PW_LANG_PHP_RUN_WORKER_H

#include "base/budget.h"
#include "lang/php/program.h"
#include "page/model.h"

/* The stack that a thread needs to call pw_php_run. */
#define PW_PHP_STACK ((size_t)256 << 20)

typedef struct pw_php pw_php;

typedef struct pw_php_outcome {
  pw_page_model model; /* valid until the worker's next run */
  uint64_t effort;     /* steps, those of a shared start included */
  bool is_cut;         /* time or memory ran out, and the rest of the page is one unknown */
} pw_php_outcome;

typedef enum pw_php_note_kind {
  PW_NOTE_UNRESOLVED_INCLUDE, /* `text` is the path, with * for each unknown part */
  PW_NOTE_UNDEFINED,          /* `text` is a function, method or class that is defined nowhere */
  PW_NOTE_UNKNOWN_CALLBACK,   /* `text` is its name, with * for each unknown part */
  PW_NOTE_WIDENED             /* `text` says what was given up */
} pw_php_note_kind;

typedef struct pw_php_note {
  pw_php_note_kind kind;
  uint32_t file, line;
  const char *text;
} pw_php_note;

enum {
  PW_PHP_RAN = 1 << 0,    /* the function was entered */
  PW_PHP_SKIPPED = 1 << 1 /* a budget cut a call of the function short */
};

/* What all of a worker's runs have seen of one file. */
typedef struct pw_php_evidence {
  bool is_included;     /* or run as an entry point */
  bool is_fragment;     /* included by another file */
  uint8_t *reached;     /* by literal: whether it was evaluated */
  const char **lost_in; /* by literal: a function that took it and gave an unknown, or NULL */
  uint8_t *functions;   /* by the id of a FUNCTION or CLOSURE node */
} pw_php_evidence;

pw_php *pw_php_new(pw_php_program *program);
void pw_php_free(pw_php *php);

/* Entries with the same key begin alike, and a worker that runs them one after another runs that
 * beginning once. 0 if there is nothing to share. */
uint64_t pw_php_start_key(const pw_php_file *entry);
/* `entry` must have parsed. With `has_followers` its beginning is kept for the next. */
pw_php_outcome pw_php_run(pw_php *php, const pw_php_file *entry, bool has_followers,
                          pw_budget *budget);

/* These last as long as the worker. NULL for a file that it never touched. */
const pw_php_evidence *pw_php_evidence_of(const pw_php *php, uint32_t file);
/* Distinct notes from all runs. */
const pw_php_note *pw_php_notes(const pw_php *php, size_t *count);

#endif
