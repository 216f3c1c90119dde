#include "lang/php/summary/havoc.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/widen.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/state/catch.h"
#include "lang/php/state/join.h"
#include "lang/php/state/output.h"
#include "lang/php/summary/admission.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/unknown.h"

static bool is_havocked(pw_php_value value) {
  return value->kind == PW_PAGE_UNKNOWN && value->unknown.step == PW_STEP_ANY_OF;
}

/* What a variable may hold after an unknown write of something like `like`. Tables of objects, such
 * as those of callbacks, keep their entries. */
static pw_php_value havocked(pw_php *php, pw_php_value old, pw_php_value like) {
  bool adds_markup = like->flags & PW_PAGE_MARKUP && like != old;
  if (old->flags & PW_PAGE_OBJECTS || (is_havocked(old) && !adds_markup)) return old;
  if (old->kind == PW_PAGE_ARRAY) {
    if (pw_php_array_rest(old)) return old;
    pw_php_value key =
        pw_php_unknown(php, PW_SOURCE_WIDENED, "a key", PW_TYPE_INT | PW_TYPE_STRING);
    return pw_php_array_add_rest(php, old, key, pw_php_any_of(php, like, PW_TYPE_DATA));
  }
  if (old->kind == PW_PAGE_CHOICE && is_havocked(old->choice.then) && !adds_markup) return old;
  pw_php_value unknown =
      pw_php_any_of(php, pw_php_choice_node(php, pw_php_maybe, old, like), PW_TYPE_DATA);
  bool is_kept = old->types & PW_TYPE_ARRAY && old->kind != PW_PAGE_UNKNOWN;
  return is_kept ? pw_php_choice_node(php, pw_php_maybe, unknown, old) : unknown;
}

/* If the cell is a property of the object `from`, the same property of `to`. */
static pw_php_cell *relocated(pw_php_cell *cell, pw_php_value from, pw_php_value to) {
  if (!from || !to || from == to || !PW_TUNED(php_relocate_effects)) return cell;
  pw_php_object *old = from->pointer, *new = to->pointer;
  size_t slot = ((uintptr_t)cell - (uintptr_t)old->fields) / sizeof *cell;
  return slot < PW_MIN(old->class->field_count, new->class->field_count) ? &new->fields[slot]
                                                                         : cell;
}

/* Whether the run has set a flag, or a name that follows from its arguments. */
static bool is_setting(const pw_php_cell *cell, const pw_php_effect *effect, pw_php_value now,
                       bool is_alike) {
  if (!PW_TUNED(php_exact_flags) || cell->is_internal || cell->is_saved) return false;
  if (effect->after->kind == PW_PAGE_BOOLEAN) return pw_php_is(now, PW_TYPE_BOOL | PW_TYPE_NOTHING);
  return is_alike && !cell->is_appended && pw_php_is_text(effect->after) &&
         pw_php_is_constant(effect->before) && !(now->flags & PW_PHP_SYMBOLIC);
}

/* Where the cell holds what the recorded run found, the write is repeated first. That restores what
 * a run made on first use, on a path that has since been left. The state of output buffers belongs
 * to its page, and is never repeated. */
static void havoc_cell(pw_php *php, pw_php_cell *cell, const pw_php_effect *effect, bool is_alike) {
  if (cell->kind != PW_PHP_CELL_HEAP || pw_php_is_library_state(cell, effect->after)) return;
  pw_php_value value = pw_php_get(php, cell);
  if (!cell->is_buffer && pw_php_same(value, effect->before)) value = effect->after;
  if (is_setting(cell, effect, value, is_alike))
    value = pw_php_one_of(php, effect->after, value);
  else if (!cell->is_internal)
    value =
        havocked(php, value, effect->after->kind == PW_PAGE_ARRAY ? pw_php_null : effect->after);
  pw_php_set(php, cell, value);
}

pw_php_value pw_php_havoc_effects(pw_php *php, const pw_php_summary *summary,
                                  const pw_php_callee *callee, const pw_php_arguments *arguments) {
  pw_php_value inputs = pw_php_null;
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_value value = arguments->values[i];
    if (value->flags & (PW_PAGE_MARKUP | PW_PHP_SYMBOLIC))
      inputs = inputs == pw_php_null ? value : pw_php_choice_node(php, pw_php_maybe, inputs, value);
  }
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_cell *cell =
        arguments->values[i]->kind == PW_PAGE_ALIAS ? arguments->values[i]->pointer : NULL;
    if (!cell) continue;
    pw_php_value like = summary->appended
                            ? pw_php_choice_node(php, pw_php_maybe, inputs, summary->appended)
                            : inputs;
    pw_php_set(php, cell, havocked(php, pw_php_get(php, cell), like));
  }
  pw_php_spend(php, summary->effect_count / 2);
  for (uint32_t i = 0; i < summary->effect_count; i++)
    havoc_cell(php, relocated(summary->effects[i].cell, summary->self, callee->self),
               &summary->effects[i],
               summary != &callee->function->history->all || !arguments->count);
  return inputs;
}

static bool has_return(const pw_php_ast *node) {
  if (!node || node->kind == PW_PHP_AST_CLOSURE) return false;
  for (uint32_t i = 0; i < node->count; i++)
    if (has_return(node->children[i])) return true;
  return node->kind == PW_PHP_AST_RETURN;
}

static bool may_return(const pw_php_function *function) {
  const pw_php_ast *body = function->node->children[1];
  return function->history->all.types || body->kind != PW_PHP_AST_LIST || !body->count ||
         body->children[body->count - 1]->kind != PW_PHP_AST_EXIT || has_return(body);
}

static pw_php_value either(pw_php *php, pw_php_value one, pw_php_value other) {
  if (!one || one == pw_php_null) return other ? other : pw_php_null;
  return other && other != pw_php_null ? pw_php_choice_node(php, pw_php_maybe, one, other) : one;
}

static void havoc_output(pw_php *php, const pw_php_summary *summary, pw_php_function *function,
                         pw_php_value inputs) {
  pw_php_value shown = either(php, inputs, summary->printed);
  if (summary->throws) pw_php_may_throw(php, pw_php_null);
  if (summary->exits) {
    /* Such a function of a library has ended the page by an exception. */
    bool is_silent =
        function->unit->is_library && !function->history->has_echo && !summary->printed;
    pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
    if (pw_php_enter_side(php, branch, may_return(function) ? pw_php_maybe : pw_php_always)) {
      pw_php_print_unknown(php, is_silent ? pw_php_null : shown);
      pw_php_end_page(php);
      pw_php_leave_side(php, branch, NULL);
    }
    pw_php_close_join(php, branch, NULL);
  }
  if (summary->prints || function->history->has_echo) pw_php_print_unknown(php, shown);
}

/* Objects, tables and names are kept beside the unknown, since later code goes by them. */
static pw_php_value worth_keeping(pw_php *php, pw_php_value value) {
  if (!value || value->kind == PW_PAGE_UNKNOWN || value->types & PW_TYPE_ALIAS) return NULL;
  return pw_php_only(php, value,
                     PW_TYPE_OBJECT | PW_TYPE_ARRAY |
                         (value->flags & PW_PHP_SYMBOLIC ? 0 : PW_TYPE_STRING));
}

static pw_php_value havoc_result(pw_php *php, const pw_php_summary *summary,
                                 const pw_php_arguments *arguments, pw_php_value inputs,
                                 bool is_alike) {
  unsigned types = summary->types ? summary->types & PW_TYPE_ANY : PW_TYPE_ANY;
  if (types == PW_TYPE_NULL) return pw_php_null;
  pw_php_value kept = worth_keeping(php, summary->result);
  if (kept) kept = pw_php_abstract(php, kept);
  for (uint32_t i = 0; !is_alike && i < arguments->count; i++)
    if (i < PW_PHP_RETURNED_ARGUMENTS && summary->returned >> i & 1)
      kept = pw_php_one_of(php, kept, worth_keeping(php, arguments->values[i]));
  if (types & PW_TYPE_BOOL) types |= PW_TYPE_BOOL;
  if (kept && kept->types & PW_TYPE_OBJECT) types &= ~PW_TYPE_OBJECT;
  if (kept && kept->types & PW_TYPE_ARRAY && kept->flags & PW_PAGE_OBJECTS) types &= ~PW_TYPE_ARRAY;
  if (!is_alike && types & (PW_TYPE_NUMBER | PW_TYPE_STRING)) types |= PW_TYPE_SCALAR;
  pw_php_value unknown =
      types ? pw_php_any_of(php, either(php, inputs, summary->returned_markup), types) : NULL;
  return pw_php_materialize(php, pw_php_one_of(php, kept, unknown));
}

pw_php_value pw_php_havoc_call(pw_php *php, const pw_php_summary *alike,
                               const pw_php_callee *callee, const pw_php_arguments *arguments) {
  pw_php_function *function = callee->function;
  uint8_t *evidence = &function->unit->evidence.functions[function->node->id];
  if (!(*evidence & PW_PHP_SKIPPED))
    pw_php_add_note_at(php, PW_PAGE_LOSS_SKIPPED, "a costly call that was reaching no new code",
                       function->unit->index, function->node->line);
  *evidence |= PW_PHP_SKIPPED;
  php->world->counts.skipped_calls++;
  pw_php_spend(php, PW_TUNED(php_skip_effort));
  const pw_php_summary *summary = alike->has_run ? alike : &function->history->all;
  pw_php_value inputs = pw_php_havoc_effects(php, summary, callee, arguments);
  /* Runs that were alike have shown what becomes of the arguments. */
  if (summary == alike) inputs = pw_php_null;
  havoc_output(php, summary, function, inputs);
  if (alike->is_steady && pw_php_is_known_library_call(callee, arguments)) return alike->result;
  return havoc_result(php, summary, arguments, inputs, summary == alike);
}
