/* A worker runs entry points, one at a time, on both sides of every unknown branch. It belongs to
 * one thread at a time, which needs a stack of PW_PHP_STACK bytes. An entry point's model does not
 * depend on what the worker ran before. */
#ifndef PW_LANG_PHP_RUN_WORKER_H
#define PW_LANG_PHP_RUN_WORKER_H

#include "lang/php/machine/note.h"
#include "lang/php/machine/unit.h"
#include "lang/php/run/start.h"
#include "lang/php/summary/prescan.h"

typedef struct pw_php_outcome {
  pw_page_model model;   /* valid until the worker's next run */
  uint64_t effort;       /* steps, those of a shared start included */
  bool is_cut;           /* time or memory ran out, and the rest of the page is one unknown */
  bool missed_bootstrap; /* its bootstrap did not hold, and it has no model: run it again without */
  bool needs_defaults;   /* it is worth running again with them, in place of its targets */
} pw_php_outcome;

/* The program and the library must outlive it. */
pw_php *pw_php_new(pw_php_program *program, const pw_php_library *library);
void pw_php_free(pw_php *php);
pw_php_outcome pw_php_run(pw_php *php, const pw_php_task *task, pw_budget *budget);
/* After it, until there is none: runs the next target of its dispatches. See state/runs/dispatch.h.
 */
bool pw_php_run_target(pw_php *php, const pw_php_task *task, pw_budget *budget,
                       pw_php_outcome *outcome);
/* Runs an entry point's first steps, and lists the early includes that are still running. The names
 * in them last as long as the worker, whose evidence is then of no use. */
void pw_php_prescan(pw_php *php, const pw_php_file *entry, pw_budget *budget,
                    pw_php_early_includes *includes);
/* These last as long as the worker. NULL for a file that it never touched. */
const pw_php_evidence *pw_php_evidence_of(const pw_php *php, uint32_t file);
/* Distinct notes from all runs. */
const pw_php_note *pw_php_notes(const pw_php *php, size_t *count);
/* After a run: the statement at which every path ended the page early, with its file; or NULL. */
const pw_php_ast *pw_php_early_stop(const pw_php *php, uint32_t *file);

#endif
