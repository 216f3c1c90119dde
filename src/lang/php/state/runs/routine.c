#include "lang/php/state/runs/routine.h"

#include "lang/php/machine/class.h"
#include "lang/php/machine/unit.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/runs/dispatch.h"
#include "lang/php/value/value.h"

#include <string.h>

void pw_php_clear_routines(pw_php *php) {
  pw_map_free(&php->routines.statements);
  pw_map_free(&php->routines.debts);
  php->routines = (pw_php_routines){0};
}

void pw_php_note_statement(pw_php *php, const pw_php_ast *statement) {
  if (!php->world->route.has_dispatched || php->frame->unit->is_library) return;
  php->routines.covered += !(*pw_map_at(&php->routines.statements, (uintptr_t)statement))++;
}

pw_php_errand pw_php_begin_errand(const pw_php *php, const pw_php_callee *callee,
                                  const pw_php_arguments *arguments) {
  const pw_php_function *function = callee->function;
  if (!php->world->route.taken || !pw_php_has_taken_all(php) || !function->unit->file ||
      function->unit->is_library || function->active ||
      !pw_php_may_approximate(php, PW_PHP_SKIPPED_ROUTINES) ||
      (function->node->text.bytes && !strcmp(function->node->text.bytes, "__construct")))
    return (pw_php_errand){0};
  uint64_t kind =
      pw_php_key(function->node, callee->called_class ? (uintptr_t)callee->called_class->node : 0);
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_value value = arguments->values[i];
    if (value->flags & PW_PAGE_MARKUP) return (pw_php_errand){0};
    if (pw_php_is_constant(value)) kind = pw_hash_mix(kind, value->hash);
  }
  return (pw_php_errand){kind | 1, pw_php_charged_effort(php), php->routines.covered};
}

void pw_php_end_errand(pw_php *php, const pw_php_errand *errand) {
  uint64_t effort = pw_php_charged_effort(php) - errand->effort;
  uint64_t worth = (php->routines.covered - errand->covered) * PW_TUNED(php_routine_worth);
  if (!errand->kind || (effort < PW_TUNED(php_nested_tolerance) && !worth)) return;
  uint64_t *debt = pw_map_at(&php->routines.debts, errand->kind);
  *debt += effort;
  *debt -= PW_MIN(*debt, worth);
}

bool pw_php_is_routine(const pw_php *php, const pw_php_errand *errand) {
  const uint64_t *debt = errand->kind ? pw_map_find(&php->routines.debts, errand->kind) : NULL;
  return debt && *debt > PW_TUNED(php_routine_debt);
}
