#include "lang/php/eval/call/function.h"

#include "base/tunables.h"
#include "lang/php/domain/heap.h"
#include "lang/php/eval/call/activation.h"
#include "lang/php/eval/call/destructor.h"
#include "lang/php/eval/call/parameter.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/log.h"
#include "lang/php/state/catch.h"
#include "lang/php/state/join.h"
#include "lang/php/state/output.h"
#include "lang/php/state/reference.h"
#include "lang/php/state/runs/handler.h"
#include "lang/php/state/variable.h"
#include "lang/php/syntax/ast.h"
#include "lang/php/value/value.h"

#include <assert.h>
#include <string.h>

pw_php_value pw_php_run_body(pw_php *php, const pw_php_callee *callee,
                             const pw_php_arguments *arguments, pw_php_activation *activation,
                             pw_php_consumer *consumer) {
  pw_php_function *function = callee->function;
  const pw_php_ast *node = function->node;
  uint32_t line = php->line, operand_line = php->operand_line, count = node->scope->variable_count;
  if (php->stack.depth >= PW_PHP_MAX_DEPTH ||
      php->stack.locals_top + count >= php->stack.locals + PW_PHP_MAX_LOCALS) {
    pw_php_give_up(php, "the rest of the page, after calls that go too deep");
    return pw_php_null;
  }
  pw_php_join_point *returns = pw_php_open_join(php, PW_PHP_JOIN_RETURN);
  pw_php_frame frame = {.caller = php->frame,
                        .owner = &frame,
                        .unit = function->unit,
                        .covered = function->covered,
                        .scope = node->scope,
                        .locals = php->stack.locals_top,
                        .born = php->world->clock.epoch,
                        .function = function,
                        .class = callee->class,
                        .called_class = callee->called_class,
                        .self = callee->self,
                        .captured = callee->captured,
                        .arguments = arguments->values,
                        .argument_count = arguments->count,
                        .more_arguments = arguments->more,
                        .returns = returns,
                        .consumer = consumer,
                        .activation = activation};
  for (uint32_t i = 0; i < count; i++)
    frame.locals[i] = (pw_php_cell){
        .value = pw_php_absent, .logged = php->world->clock.epoch, .kind = PW_PHP_CELL_LOCAL};
  php->stack.locals_top += count;

  php->frame = &frame;
  php->stack.depth++;
  pw_php_spend(php, 4 + count / 4);
  function->unit->evidence.functions[node->id] |= PW_PHP_RAN;
  for (uint32_t i = 0; callee->captured && i < node->children[3]->count; i++)
    frame.locals[node->children[3]->children[i]->slot].value = callee->captured[i];
  pw_php_bind_parameters(php, arguments);
  pw_php_execute(php, node->children[1]);
  assert(php->frame == &frame && php->stack.locals_top == frame.locals + count);
  if (node->children[1] && node->children[2]) pw_php_typed_result(php, NULL);
  pw_php_value result = pw_php_close_join(php, returns, NULL);
  for (uint32_t i = 0; i < count && !consumer; i++)
    if (frame.locals[i].value->types & PW_TYPE_ALIAS)
      pw_php_let_go(php, frame.locals[i].value, &result);
  php->frame = frame.caller;
  php->stack.locals_top = frame.locals;
  pw_php_release(php, result);
  php->stack.depth--;
  php->line = line;
  php->operand_line = operand_line;
  return result;
}

/* Whether the code takes a reference other than into its own variables, which end with the call. */
static bool takes_references(const pw_php_ast *node) {
  if (!node) return false;
  bool is_local =
      node->kind == PW_PHP_AST_FOREACH ||
      (node->kind == PW_PHP_AST_ASSIGN && node->children[0]->kind == PW_PHP_AST_VARIABLE);
  if (node->flags & PW_PHP_AST_BY_REFERENCE && !is_local) return true;
  for (uint32_t i = 0; i < node->count; i++)
    if (takes_references(node->children[i])) return true;
  return false;
}

static bool keeps_references(pw_php_function *function) {
  const pw_php_ast *node = function->node;
  if (!function->knows_references)
    function->keeps_references =
        node->flags & (PW_PHP_AST_BY_REFERENCE | PW_PHP_AST_IS_GENERATOR) ||
        takes_references(node->children[1]);
  function->knows_references = true;
  return function->keeps_references;
}

static pw_php_arguments in_order(pw_php *php, const pw_php_ast *parameters,
                                 const pw_php_arguments *given) {
  size_t most = (size_t)given->count + parameters->count + 1;
  pw_php_arguments ordered = {pw_php_allocate(php, most * sizeof(pw_php_value)),
                              pw_php_allocate(php, most * sizeof(pw_php_ast *)),
                              pw_php_allocate(php, most * sizeof(char *)),
                              0,
                              given->more,
                              given->site};
  uint32_t fixed = parameters->count;
  if (fixed && parameters->children[fixed - 1]->flags & PW_PHP_AST_SPREAD) fixed--;
  for (uint32_t i = 0; i < given->count; i++) {
    const char *name = given->names ? given->names[i] : NULL;
    uint32_t at = name ? 0 : i;
    while (name && at < fixed &&
           strcmp(parameters->children[at]->children[0]->text.bytes, name) != 0)
      at++;
    if (name && at == fixed && fixed == parameters->count)
      pw_php_raise(php, PW_PHP_ERROR, pw_php_always, "Unknown named parameter $%s", name);
    if (name && at < PW_MIN(fixed, ordered.count) && ordered.values[at] != pw_php_absent)
      pw_php_raise(php, PW_PHP_ERROR, pw_php_always,
                   "Named parameter $%s overwrites previous argument", name);
    if (name && at == fixed) ordered.names[at = PW_MAX(at, ordered.count)] = name;
    while (ordered.count <= at) ordered.values[ordered.count++] = pw_php_absent;
    ordered.values[at] = given->values[i];
    ordered.sources[at] = given->sources ? given->sources[i] : NULL;
  }
  return ordered;
}

bool pw_php_is_by_reference(const pw_php_ast *parameters, uint32_t index) {
  if (!parameters->count) return false;
  const pw_php_ast *parameter = parameters->children[PW_MIN(index, parameters->count - 1)];
  return parameter->flags & PW_PHP_AST_BY_REFERENCE &&
         (index < parameters->count || parameter->flags & PW_PHP_AST_SPREAD);
}

static bool holds_finally(const pw_php_ast *node) {
  for (uint32_t i = 0; node && i < node->count; i++)
    if (holds_finally(node->children[i])) return true;
  return node && node->kind == PW_PHP_AST_TRY && node->children[2];
}

static pw_php_value start(pw_php *php, const pw_php_callee *callee,
                          const pw_php_arguments *arguments) {
  if (!(callee->function->node->flags & PW_PHP_AST_IS_GENERATOR))
    return pw_php_activate(php, callee, arguments);
  pw_php_closure generator = {.callee = *callee,
                              .arguments =
                                  in_order(php, callee->function->node->children[0], arguments),
                              .is_generator = true};
  pw_php_value made = pw_php_new_closure(php, "generator", generator);
  if (pw_php_has_one_path(php) && holds_finally(callee->function->node->children[1]))
    pw_php_await_destructor(php, made);
  return made;
}

/* A variable that is the last holder of its reference gets the value back, which is cheaper to work
 * with. */
static void make_plain(pw_php *php, const pw_php_ast *source, pw_php_value alias) {
  pw_php_value value =
      source->kind == PW_PHP_AST_VARIABLE ? pw_php_unless_ended(php, alias) : alias;
  pw_php_cell *cell = value == alias ? NULL : pw_php_variable_cell(php, source);
  if (cell && cell->value == pw_php_counted(alias)) pw_php_set(php, cell, value);
}

/* Once the run has forked, the variable is copied in and out, and stays plain, unless the function
 * may keep the reference or a `try` could tell. */
static pw_php_value call_with_references(pw_php *php, const pw_php_callee *callee,
                                         const pw_php_arguments *given) {
  const pw_php_ast *parameters = callee->function->node->children[0];
  pw_php_arguments arguments = in_order(php, parameters, given);
  pw_php_value *before = pw_php_allocate(php, (arguments.count + 1) * sizeof *before);
  bool *is_shared = pw_php_allocate(php, arguments.count + 1);
  bool is_exact = pw_php_has_one_path(php) && pw_php_is_own_unit(php, callee->function->unit);
  for (uint32_t i = 0; i < arguments.count; i++) {
    const pw_php_ast *source = arguments.sources[i];
    if (!pw_php_is_by_reference(parameters, i)) {
      arguments.values[i] = pw_php_resolve(php, arguments.values[i]);
    } else if (source && pw_php_is_lvalue(source) &&
               (is_exact || keeps_references(callee->function) || pw_php_is_in_own_try(php))) {
      arguments.values[i] = pw_php_reference(php, source);
      is_shared[i] = !(callee->function->node->flags & PW_PHP_AST_IS_GENERATOR) &&
                     i < parameters->count && !(parameters->children[i]->flags & PW_PHP_AST_SPREAD);
    } else if (source && pw_php_is_lvalue(source)) {
      before[i] = arguments.values[i];
      arguments.values[i] = pw_php_handle(php, PW_PAGE_ALIAS,
                                          pw_php_new_cell(php, before[i], php->world->clock.epoch));
    }
  }
  uint32_t first_id = php->world->clock.next_id;
  pw_php_value result = start(php, callee, &arguments);
  for (uint32_t i = 0; i < arguments.count; i++) {
    if (is_shared[i]) pw_php_let_go(php, pw_php_counted(arguments.values[i]), NULL);
    if (is_shared[i] && is_exact) make_plain(php, arguments.sources[i], arguments.values[i]);
    pw_php_value after = before[i] ? pw_php_resolve(php, arguments.values[i]) : NULL;
    if (after != before[i])
      pw_php_assign(php, arguments.sources[i], pw_php_unshare(php, after, first_id));
  }
  return result;
}

typedef struct named_call {
  const pw_php_callee *callee;
  pw_php_arguments arguments;
  uint32_t position;
} named_call;

static pw_php_value call_with_name(pw_php *php, pw_php_value name, void *context) {
  named_call call = *(const named_call *)context;
  size_t size = call.arguments.count * sizeof(pw_php_value);
  call.arguments.values = memcpy(pw_php_allocate(php, size), call.arguments.values, size);
  call.arguments.values[call.position] = name;
  return start(php, call.callee, &call.arguments);
}

/* A library that is given one of a few names, such as those of templates, is called with each. Its
 * work then stays concrete. */
static pw_php_value start_plainly(pw_php *php, const pw_php_callee *callee,
                                  const pw_php_arguments *arguments) {
  const pw_php_file *file = callee->function->unit->file;
  for (uint32_t i = 0; file && file->is_library && i < arguments->count; i++) {
    pw_php_value value = arguments->values[i];
    if (value->kind != PW_PAGE_CHOICE || !(value->types & PW_TYPE_STRING) ||
        value->flags & (PW_PHP_SYMBOLIC | PW_PAGE_MARKUP))
      continue;
    pw_php_value handler = pw_php_choose_handler(php, value);
    if (!pw_php_alive(php)) return pw_php_null;
    if (handler != value) return call_with_name(php, handler, &(named_call){callee, *arguments, i});
    if (value->types == PW_TYPE_STRING && value->size &&
        value->choice.leaves <= PW_TUNED(php_split_names) &&
        (php->frame->unit->is_template || pw_php_is_own_unit(php, php->frame->unit)))
      return pw_php_split(php, value, call_with_name, &(named_call){callee, *arguments, i});
  }
  return start(php, callee, arguments);
}

pw_php_value pw_php_call_function(pw_php *php, const pw_php_callee *callee,
                                  const pw_php_arguments *arguments) {
  if (!pw_php_alive(php)) return pw_php_null;
  const pw_php_ast *parameters = callee->function->node->children[0];
  bool is_plain = !arguments->names;
  for (uint32_t i = 0; i < arguments->count && is_plain; i++)
    is_plain =
        !pw_php_is_by_reference(parameters, i) && !(arguments->values[i]->types & PW_TYPE_ALIAS);
  return is_plain ? start_plainly(php, callee, arguments)
                  : call_with_references(php, callee, arguments);
}
