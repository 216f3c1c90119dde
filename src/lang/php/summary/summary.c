#include "lang/php/summary/summary.h"

#include "base/tunables.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/region.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/join.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/value.h"

#include <assert.h>

static bool has_echo(const pw_php_ast *node) {
  if (!node) return false;
  if (node->kind == PW_PHP_AST_ECHO || node->kind == PW_PHP_AST_INCLUDE ||
      (node->kind == PW_PHP_AST_UNARY && node->op == PW_PHP_PRINT))
    return true;
  for (uint32_t i = 0; i < node->count; i++)
    if (has_echo(node->children[i])) return true;
  return false;
}

pw_php_history *pw_php_history_of(pw_php *php, pw_php_function *function) {
  if (function->history) return function->history;
  pw_php_history *history = function->history = pw_php_new_state(php, sizeof *history);
  history->cost = pw_php_new_cost(php);
  history->has_echo = has_echo(function->node->children[1]);
  history->is_constructor =
      function->node->text.size && !strcasecmp(function->node->text.bytes, "__construct");
  return history;
}

/* A hash under which plain unknowns of the same types are equal. */
static uint64_t argument_class(pw_php_value value) {
  bool is_telling = value->flags & (PW_PAGE_MARKUP | PW_PAGE_TAINTED | PW_PAGE_OBJECTS) ||
                    !(value->flags & PW_PHP_SYMBOLIC) ||
                    (value->kind == PW_PAGE_ARRAY && !pw_php_array_rest(value));
  return is_telling ? value->hash : value->types;
}

pw_php_summary *pw_php_summary_of(pw_php *php, const pw_php_callee *callee,
                                  const pw_php_arguments *arguments, bool *is_new) {
  uint64_t key =
      pw_php_key(callee->self ? callee->self->pointer : NULL, (uintptr_t)callee->captured);
  key = pw_php_key(callee->function, ~key + (uintptr_t)callee->called_class);
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_value value = arguments->values[i];
    key = pw_hash_mix(key, argument_class(value->kind == PW_PAGE_ALIAS
                                              ? ((pw_php_cell *)value->pointer)->value
                                              : value));
  }
  pw_php_summary *alike = pw_php_lookup(php, PW_PHP_CALLS, key);
  *is_new = !alike;
  if (!alike) pw_php_remember(php, PW_PHP_CALLS, key, alike = pw_php_new_state(php, sizeof *alike));
  return alike;
}

static uint64_t mix_cell(uint64_t hash, const pw_php_cell *cell) {
  pw_php_value value = cell->value;
  return value->flags & PW_PAGE_MARKUP || value->types & PW_TYPE_ARRAY
             ? pw_hash_mix(hash, value->hash)
             : hash;
}

uint64_t pw_php_reachable_state(const pw_php_callee *callee) {
  const pw_php_history *history = callee->function->history;
  const pw_php_object *self = callee->self ? callee->self->pointer : NULL;
  uint64_t hash = 0;
  for (size_t i = 0; i < PW_COUNT(history->globals) && history->globals[i]; i++)
    hash = mix_cell(hash, history->globals[i]);
  for (uint32_t i = 0; self && i < self->class->field_count; i++)
    hash = mix_cell(hash, &self->fields[i]);
  return hash;
}

uint64_t pw_php_held_markup(const pw_php_callee *callee) {
  const pw_php_object *self = callee->self ? callee->self->pointer : NULL;
  uint64_t hash = 0;
  for (uint32_t i = 0; self && i < self->class->field_count; i++)
    if (self->fields[i].value->flags & PW_PAGE_MARKUP)
      hash = pw_hash_mix(hash, self->fields[i].value->hash);
  return hash;
}

pw_php_watch pw_php_watch_run(pw_php *php, const pw_php_callee *callee) {
  pw_php_function *function = callee->function;
  pw_php_watch watch = {.whole = pw_php_open_join(php, PW_PHP_JOIN_PLAIN),
                        .outer = php->stack.running,
                        .out = php->world->output.text.value,
                        .throws = php->world->counts.caught_throws,
                        .markup = pw_php_held_markup(callee)};
  watch.charge = pw_php_begin_charging(php, function->history->cost);
  php->stack.running = function;
  return watch;
}

static bool is_effect(const pw_php *php, const pw_php_join_point *whole, pw_php_write write) {
  return write.cell->kind == PW_PHP_CELL_HEAP && write.cell->born < whole->opened &&
         write.cell != &php->world->output.text &&
         write.cell != &php->world->heap.pending_destructors &&
         !pw_php_same(write.value, write.cell->value);
}

/* A run that changed nothing keeps the effects of the latest one that did. */
static void note_effects(pw_php *php, const pw_php_join_point *whole, pw_php_summary *summary,
                         pw_php_value self) {
  uint32_t count = 0;
  for (size_t i = whole->mark; i < php->undo_log.count; i++)
    count += is_effect(php, whole, php->undo_log.items[i]);
  if (!count) return;
  pw_php_effect *effect = pw_php_region_take(&php->memory.values, count * sizeof *effect);
  summary->effects = effect;
  summary->effect_count = count;
  summary->self = self;
  for (size_t i = whole->mark; i < php->undo_log.count; i++) {
    pw_php_write write = php->undo_log.items[i];
    if (is_effect(php, whole, write))
      *effect++ = (pw_php_effect){write.cell, write.value, write.cell->value};
  }
}

static bool has_alternative(pw_php_value choice, pw_php_value value, unsigned depth) {
  if (choice->hash == value->hash) return true;
  return depth && choice->kind == PW_PAGE_CHOICE &&
         (has_alternative(choice->choice.then, value, depth - 1) ||
          has_alternative(choice->choice.otherwise, value, depth - 1));
}

static pw_php_value with_markup(pw_php *php, pw_php_value old, pw_php_value added) {
  if (!old || !(old->flags & PW_PAGE_MARKUP) || old->hash == added->hash) return added;
  return added->flags & PW_PAGE_MARKUP ? pw_php_choice_node(php, pw_php_maybe, added, old) : old;
}

static void note_result(pw_php *php, pw_php_summary *alike, const pw_php_arguments *arguments,
                        pw_php_value result) {
  alike->is_steady = !(result->flags & PW_PHP_SYMBOLIC) &&
                     (!alike->types || (alike->is_steady && alike->result->hash == result->hash));
  alike->types |= result->types;
  if (!alike->result || result->flags & PW_PAGE_OBJECTS ||
      !(alike->result->flags & PW_PAGE_OBJECTS))
    alike->result = result;
  alike->returned_markup = with_markup(php, alike->returned_markup, result);
  for (uint32_t i = 0; i < arguments->count; i++)
    if (arguments->values[i]->kind == PW_PAGE_ALIAS)
      alike->appended =
          with_markup(php, alike->appended, ((pw_php_cell *)arguments->values[i]->pointer)->value);
  for (uint32_t i = 0; i < PW_MIN(arguments->count, PW_PHP_RETURNED_ARGUMENTS); i++)
    if (arguments->values[i]->types & ~PW_PHP_FALSY &&
        has_alternative(result, arguments->values[i], PW_TUNED(php_returned_depth)))
      alike->returned |= 1U << i;
}

/* Adds a summary of similar calls to that of all calls. Its markup is added only if its run had new
 * coverage. */
static void add_to_all(pw_php *php, pw_php_summary *all, const pw_php_summary *alike,
                       bool has_new_coverage) {
  all->has_run = true;
  all->prints |= alike->prints;
  all->exits |= alike->exits;
  all->throws |= alike->throws;
  all->returned |= alike->returned;
  all->types |= alike->types;
  if (alike->result && alike->result->flags & PW_PAGE_OBJECTS && !alike->returned)
    all->result = alike->result;
  if (has_new_coverage && alike->returned_markup &&
      alike->returned_markup->flags & PW_PAGE_MARKUP && !alike->returned)
    all->returned_markup = with_markup(php, all->returned_markup, alike->returned_markup);
  if (has_new_coverage && alike->printed && alike->printed->flags & PW_PAGE_MARKUP)
    all->printed = with_markup(php, all->printed, alike->printed);
  if (has_new_coverage && alike->appended)
    all->appended = with_markup(php, all->appended, alike->appended);
  if (!alike->effects) return;
  all->effects = alike->effects;
  all->effect_count = alike->effect_count;
  all->self = alike->self;
}

void pw_php_note_run(pw_php *php, const pw_php_watch *watch, pw_php_summary *alike,
                     const pw_php_callee *callee, const pw_php_arguments *arguments,
                     pw_php_value result) {
  pw_php_world *world = php->world;
  pw_php_history *history = callee->function->history;
  assert(php->stack.running == callee->function);
  php->stack.running = watch->outer;
  pw_php_run_cost cost = pw_php_end_charging(php, &watch->charge);
  alike->has_run = true;
  alike->is_cheap = cost.is_cheap;
  if (!cost.is_cheap) alike->state = pw_php_reachable_state(callee);
  if (!cost.is_cheap) alike->markup = watch->markup;
  alike->throws |= world->counts.caught_throws != watch->throws;
  if (world->output.text.value != watch->out) {
    pw_php_value printed = pw_php_suffix(php, world->output.text.value, watch->out);
    if (!printed) printed = pw_php_any_of(php, pw_php_null, PW_TYPE_STRING);
    alike->prints |= pw_php_alive(php) && pw_php_prints_and_goes_on(printed);
    alike->exits |= printed->flags & PW_PAGE_EXITS;
    alike->printed = with_markup(php, alike->printed, printed);
  }
  if (pw_php_alive(php)) {
    note_result(php, alike, arguments, pw_php_resolve(php, result));
    note_effects(php, watch->whole, alike, callee->self);
  }
  add_to_all(php, &history->all, alike, cost.has_new_coverage);
  pw_php_close_join(php, watch->whole, NULL);
}

void pw_php_note_global(pw_php *php, const pw_php_cell *global) {
  pw_php_history *history = php->stack.running ? php->stack.running->history : NULL;
  for (size_t i = 0; history && i < PW_COUNT(history->globals); i++) {
    if (!history->globals[i]) history->globals[i] = global;
    if (history->globals[i] == global) return;
  }
}
