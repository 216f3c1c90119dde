#include "lang/php/run/worker.h"

#include "lang/php/eval/call/shutdown.h"
#include "lang/php/eval/statement/jump.h"
#include "lang/php/machine/library.h"
#include "lang/php/machine/unit.h"
#include "lang/php/precision/limits.h"
#include "lang/php/run/setup.h"
#include "lang/php/run/start.h"
#include "lang/php/state/join.h"
#include "lang/php/state/runs/dispatch.h"
#include "lang/php/state/runs/routine.h"
#include "lang/php/summary/bootstrap.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/value.h"

#include <assert.h>
#include <setjmp.h>

pw_php *pw_php_new(pw_php_program *program, const pw_php_library *library) {
  pw_php *php = pw_php_open_machine(program, library);
  pw_php_make_joins(php);
  pw_php_make_small_integers(php);
  pw_php_install(php);
  return php;
}

void pw_php_free(pw_php *php) {
  if (!php) return;
  php->library->free_state(php->library_state);
  pw_php_free_snapshots(php);
  pw_php_free_dispatcher(php);
  pw_php_clear_routines(php);
  pw_php_free_joins(php);
  pw_php_free_units(php);
  pw_php_close_machine(php);
}

/* The page after a step was abandoned: an unknown that holds the literals which any path had
 * printed. */
static pw_php_value salvage(pw_php *php) {
  php->memory.values.limit = php->memory.state.limit = NULL;
  php->frame = NULL;
  php->limits.is_cut = true;
  pw_php_value printed = php->world->output.text.value;
  for (uint32_t i = 0; i < php->joins.count; i++)
    for (size_t j = 0; j < php->joins.items[i].arrivals.count; j++)
      printed =
          pw_php_choice_node(php, pw_php_maybe, php->joins.items[i].arrivals.items[j].out, printed);
  return pw_php_any_of(php, printed, PW_TYPE_STRING);
}

static pw_php_value run_page(pw_php *php, const pw_php_task *task) {
  pw_php_frame frame;
  uint32_t first = pw_php_start(php, task, &frame);
  php->limits.next_poll = 0;
  frame.returns = pw_php_open_join(php, PW_PHP_JOIN_RETURN);
  pw_php_execute_labelled(php, task->entry->tree.root, first);
  pw_php_close_join(php, frame.returns, NULL);
  pw_php_value page = pw_php_finish_page(php);
  if (php->dispatcher && !pw_php_has_taken_all(php) && !php->limits.is_cut)
    pw_php_add_note_at(php, PW_PAGE_LOSS_ABANDONED, "a route that its own run did not find again",
                       frame.unit->index, 1);
  assert(php->frame == &frame && !php->stack.depth && php->stack.locals_top == php->stack.locals);
  assert(!php->joins.count && !php->joins.catchers && !php->joins.merged.count &&
         !php->memory.scratch.count);
  assert(!php->nesting.fixpoints && !php->nesting.widenings && !php->nesting.cell_changes &&
         !php->memo.began);
  php->frame = NULL;
  return page;
}

static pw_php_outcome run(pw_php *php, const pw_php_task *task, pw_budget *budget) {
  php->limits.budget = budget;
  php->limits.stack_base = __builtin_frame_address(0);
  php->memory.values.escape = php->memory.state.escape = &php->memory.escape;
  pw_php_value page;
  if (setjmp(php->memory.escape))
    page = salvage(php);
  else
    page = run_page(php, task);
  php->memory.values.limit = php->memory.state.limit = NULL;
  return (pw_php_outcome){{page, php->world->clock.next_id},
                          pw_php_effort(php),
                          php->limits.is_cut,
                          pw_php_missed_bootstrap(php),
                          pw_php_needs_defaults(php)};
}

pw_php_outcome pw_php_run(pw_php *php, const pw_php_task *task, pw_budget *budget) {
  pw_php_open_dispatcher(php);
  pw_php_clear_routines(php);
  return run(php, task, budget);
}

bool pw_php_run_target(pw_php *php, const pw_php_task *task, pw_budget *budget,
                       pw_php_outcome *outcome) {
  if (!pw_php_next_target(php)) return false;
  *outcome = run(
      php, &(pw_php_task){task->entry, task->bootstrap, task->has_defaults, .has_followers = true},
      budget);
  return true;
}

void pw_php_prescan(pw_php *php, const pw_php_file *entry, pw_budget *budget,
                    pw_php_early_includes *includes) {
  php->early_includes = includes;
  run(php, &(pw_php_task){.entry = entry}, budget);
  php->early_includes = NULL;
}

const pw_php_evidence *pw_php_evidence_of(const pw_php *php, uint32_t file) {
  return file < php->units.files.count && php->units.files.items[file]
             ? &php->units.files.items[file]->evidence
             : NULL;
}

const pw_php_note *pw_php_notes(const pw_php *php, size_t *count) {
  *count = php->notes.list.count;
  return php->notes.list.items;
}

const pw_php_ast *pw_php_early_stop(const pw_php *php, uint32_t *file) {
  const pw_php_stop *stop = &php->world->stop;
  *file = stop->file;
  return php->status == PW_PHP_EXITED && stop->is_early && !php->limits.is_cut ? stop->statement
                                                                               : NULL;
}
