/* Standing in for a call that is not run. It is taken to do the kinds of thing that its runs did,
 * to the same variables, with any values. */
#include "lang/php/run/evaluate.h"

enum { SKIP_EFFORT = 6 };

static bool is_disturbed(pw_php_value value) {
  return value->kind == PW_PAGE_UNKNOWN && value->unknown.step == PW_STEP_ANY_OF;
}

/* Tables of objects, such as those of callbacks, keep their entries. */
static pw_php_value disturbed(pw_php *php, pw_php_value old, pw_php_value like) {
  bool adds_markup = like->flags & PW_PAGE_MARKUP && like != old;
  if (old->flags & PW_PAGE_OBJECTS || (is_disturbed(old) && !adds_markup)) return old;
  if (old->kind == PW_PAGE_ARRAY) {
    if (pw_php_array_rest(old)) return old;
    pw_php_value key =
        pw_php_unknown(php, PW_SOURCE_WIDENED, "a key", PW_TYPE_INT | PW_TYPE_STRING);
    return pw_php_array_add_rest(php, old, key, pw_php_any_of(php, like, PW_TYPE_DATA));
  }
  if (old->kind == PW_PAGE_CHOICE && is_disturbed(old->choice.then) && !adds_markup) return old;
  pw_php_value unknown =
      pw_php_any_of(php, pw_php_fork(php, pw_php_maybe, old, like), PW_TYPE_DATA);
  bool is_kept = old->types & PW_TYPE_ARRAY && old->kind != PW_PAGE_UNKNOWN;
  return is_kept ? pw_php_fork(php, pw_php_maybe, unknown, old) : unknown;
}

/* The same property of the object that this call is on. */
static pw_php_cell *relocated(pw_php_cell *cell, pw_php_value from, pw_php_value to) {
  if (!from || !to || from == to) return cell;
  pw_php_object *old = from->pointer, *new = to->pointer;
  size_t slot = ((uintptr_t)cell - (uintptr_t)old->fields) / sizeof *cell;
  return slot < PW_MIN(old->class->field_count, new->class->field_count) ? &new->fields[slot]
                                                                         : cell;
}

/* What a run made on first use, on a path that has since been left, is made again. */
static void assume_effect(pw_php *php, pw_php_cell *cell, const pw_php_effect *effect) {
  if (cell->kind != PW_PHP_CELL_HEAP) return;
  pw_php_value value = pw_php_get(php, cell);
  bool is_buffer = cell >= &php->world->buffer_depth && cell < &php->world->autoloaders;
  if (!is_buffer && pw_php_same(value, effect->before)) value = effect->after;
  if (!cell->is_fixed)
    value =
        disturbed(php, value, effect->after->kind == PW_PAGE_ARRAY ? pw_php_null : effect->after);
  pw_php_set(php, cell, value);
}

pw_php_value pw_php_assume_effects(pw_php *php, const pw_php_outline *outline,
                                   const pw_php_callee *callee, const pw_php_arguments *arguments) {
  pw_php_value inputs = pw_php_null;
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_value value = arguments->values[i];
    if (value->flags & (PW_PAGE_MARKUP | PW_PHP_SYMBOLIC))
      inputs = inputs == pw_php_null ? value : pw_php_fork(php, pw_php_maybe, inputs, value);
  }
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_cell *cell =
        arguments->values[i]->kind == PW_PAGE_ALIAS ? arguments->values[i]->pointer : NULL;
    if (!cell) continue;
    pw_php_value like =
        outline->appended ? pw_php_fork(php, pw_php_maybe, inputs, outline->appended) : inputs;
    pw_php_set(php, cell, disturbed(php, pw_php_get(php, cell), like));
  }
  pw_php_spend(php, outline->effect_count / 2);
  for (uint32_t i = 0; i < outline->effect_count; i++)
    assume_effect(php, relocated(outline->effects[i].cell, outline->self, callee->self),
                  &outline->effects[i]);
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
  return function->outline.types || body->kind != PW_PHP_AST_LIST || !body->count ||
         body->children[body->count - 1]->kind != PW_PHP_AST_EXIT || has_return(body);
}

static pw_php_value either(pw_php *php, pw_php_value one, pw_php_value other) {
  if (!one || one == pw_php_null) return other ? other : pw_php_null;
  return other && other != pw_php_null ? pw_php_fork(php, pw_php_maybe, one, other) : one;
}

static void assume_output(pw_php *php, const pw_php_outline *outline, pw_php_function *function,
                          pw_php_value inputs) {
  pw_php_value shown = either(php, inputs, outline->printed);
  if (outline->throws) pw_php_may_throw(php, pw_php_null);
  if (outline->exits) {
    pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
    if (pw_php_enter(php, branch, may_return(function) ? pw_php_maybe : pw_php_always)) {
      pw_php_print_unknown(php, shown);
      pw_php_end_page(php);
      pw_php_leave(php, branch, NULL);
    }
    pw_php_close(php, branch, NULL);
  }
  if (outline->prints || pw_php_has_echo(function)) pw_php_print_unknown(php, shown);
}

/* Objects, tables and names are kept beside the unknown, since later code goes by them. */
static pw_php_value worth_keeping(pw_php *php, pw_php_value value) {
  if (!value || value->kind == PW_PAGE_UNKNOWN || value->types & PW_TYPE_ALIAS) return NULL;
  return pw_php_only(php, value,
                     PW_TYPE_OBJECT | PW_TYPE_ARRAY |
                         (value->flags & PW_PHP_SYMBOLIC ? 0 : PW_TYPE_STRING));
}

static pw_php_value assume_result(pw_php *php, const pw_php_outline *outline,
                                  const pw_php_arguments *arguments, pw_php_value inputs,
                                  bool is_alike) {
  unsigned types = outline->types ? outline->types & PW_TYPE_ANY : PW_TYPE_ANY;
  if (types == PW_TYPE_NULL) return pw_php_null;
  pw_php_value kept = worth_keeping(php, outline->result);
  if (kept) kept = pw_php_blur(php, kept);
  for (uint32_t i = 0; !is_alike && i < arguments->count; i++)
    if (i < 8 && outline->returned >> i & 1)
      kept = pw_php_one_of(php, kept, worth_keeping(php, arguments->values[i]));
  if (types & PW_TYPE_BOOL) types |= PW_TYPE_BOOL;
  if (kept && kept->types & PW_TYPE_OBJECT) types &= ~PW_TYPE_OBJECT;
  if (kept && kept->types & PW_TYPE_ARRAY && kept->flags & PW_PAGE_OBJECTS) types &= ~PW_TYPE_ARRAY;
  if (!is_alike && types & (PW_TYPE_NUMBER | PW_TYPE_STRING)) types |= PW_TYPE_SCALAR;
  pw_php_value unknown =
      types ? pw_php_any_of(php, either(php, inputs, outline->gave), types) : NULL;
  return pw_php_focus(php, pw_php_one_of(php, kept, unknown));
}

pw_php_value pw_php_skip(pw_php *php, const pw_php_outline *alike, const pw_php_callee *callee,
                         const pw_php_arguments *arguments) {
  pw_php_function *function = callee->function;
  uint8_t *evidence = &function->unit->evidence.functions[function->node->id];
  if (!(*evidence & PW_PHP_SKIPPED))
    pw_php_add_note_at(php, PW_NOTE_SKIPPED, "a costly call that was reaching no new code",
                       function->unit->index, function->node->line);
  *evidence |= PW_PHP_SKIPPED;
  php->world->has_skipped = true;
  php->world->effort += SKIP_EFFORT;
  const pw_php_outline *outline = alike->has_run ? alike : &function->outline;
  pw_php_value inputs = pw_php_assume_effects(php, outline, callee, arguments);
  /* Runs that were alike have shown what becomes of the arguments. */
  if (outline == alike) inputs = pw_php_null;
  assume_output(php, outline, function, inputs);
  return assume_result(php, outline, arguments, inputs, outline == alike);
}
