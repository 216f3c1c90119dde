/* Runs entry points, one at a time, on both sides of every unknown branch. A worker belongs to one
 * thread at a time. An entry's model does not depend on what the worker ran before. */
#ifndef PW_LANG_PHP_RUN_WORKER_H
#define PW_LANG_PHP_RUN_WORKER_H

#include "base/budget.h"
#include "lang/php/project/program.h"
#include "page/model.h"

/* The stack that a thread needs to call pw_php_run. */
#define PW_PHP_STACK ((size_t)256 << 20)

typedef struct pw_php pw_php;

typedef struct pw_php_outcome {
  pw_page_model model; /* valid until the worker's next run */
  uint64_t effort;     /* steps, those of a shared start included */
  bool is_cut;         /* time or memory ran out, and the rest of the page is one unknown */
  bool is_misfit;      /* it did not fit its bootstrap, and has no model: run it again without */
} pw_php_outcome;

/* A constant or global variable that an entry point may set to true or false. */
typedef struct pw_php_flag {
  const char *name;
  bool is_constant;
  unsigned types;
} pw_php_flag;

/* A costly file that entry points include early, and the flags that they may have set by then. */
typedef struct pw_php_bootstrap {
  const pw_php_file *file;
  const pw_php_file *entry; /* one of them */
  PW_VECTOR(pw_php_flag) flags;
} pw_php_bootstrap;

typedef PW_VECTOR(pw_php_bootstrap) pw_php_leads;

typedef struct pw_php_task {
  const pw_php_file *entry;          /* it must have parsed */
  const pw_php_bootstrap *bootstrap; /* or NULL; a worker runs it once for tasks in a row */
  bool has_followers;                /* entries that begin like this one may come next */
} pw_php_task;

typedef enum pw_php_note_kind {
  PW_NOTE_UNRESOLVED_INCLUDE, /* `text` is the path, with * for each unknown part */
  PW_NOTE_UNDEFINED,          /* `text` is a function, method or class that is defined nowhere */
  PW_NOTE_UNKNOWN_CALLBACK,   /* `text` is its name, with * for each unknown part */
  /* In the rest, `text` says what became an unknown. */
  PW_NOTE_WIDENED,
  PW_NOTE_SKIPPED,  /* a call */
  PW_NOTE_ABANDONED /* the rest of one path, though the entry point goes on */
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
pw_php_outcome pw_php_run(pw_php *php, const pw_php_task *task, pw_budget *budget);
/* Runs an entry's first steps, and lists the early includes that are still running, the outermost
 * first. The names in them last as long as the worker, whose evidence is then of no use. */
void pw_php_scout(pw_php *php, const pw_php_file *entry, pw_budget *budget, pw_php_leads *leads);
/* Leaves the first `count`. */
void pw_php_drop_leads(pw_php_leads *leads, size_t count);

/* These last as long as the worker. NULL for a file that it never touched. */
const pw_php_evidence *pw_php_evidence_of(const pw_php *php, uint32_t file);
/* Distinct notes from all runs. */
const pw_php_note *pw_php_notes(const pw_php *php, size_t *count);

#endif
