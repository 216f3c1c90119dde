/* Declaring functions, passing their arguments and running their bodies. */
#include "lang/php/run/evaluate.h"

static bool has_echo(const pw_php_ast *node) {
  if (!node) return false;
  if (node->kind == PW_PHP_AST_ECHO || node->kind == PW_PHP_AST_INCLUDE ||
      (node->kind == PW_PHP_AST_UNARY && node->op == PW_PHP_PRINT))
    return true;
  for (uint32_t i = 0; i < node->count; i++)
    if (has_echo(node->children[i])) return true;
  return false;
}

bool pw_php_has_echo(pw_php_function *function) {
  if (!function->knows_echo) function->has_echo = has_echo(function->node->children[1]);
  function->knows_echo = true;
  return function->has_echo;
}

pw_php_function *pw_php_function_for(pw_php *php, const pw_php_ast *node, pw_php_unit *unit,
                                     pw_php_class *class) {
  uint64_t key = pw_php_key(node, (uintptr_t) class);
  pw_php_function *function = pw_php_table_get(&php->world->names, key);
  if (function) return function;
  function = pw_php_new_state(php, sizeof *function);
  function->node = node;
  function->unit = unit;
  function->seen = pw_php_seen_in(php, unit);
  function->class = class;
  function->handle = pw_php_handle(php, PW_PAGE_DECLARATION, function);
  pw_php_remember(php, &php->world->names, key, function);
  return function;
}

void pw_php_declare(pw_php *php, pw_php_cell *cell, pw_php_value declaration) {
  if (cell->value == declaration) return;
  cell->declarations += cell->declarations < 2;
  pw_php_set(php, cell, declaration);
}

pw_php_value pw_php_declared(pw_php *php, pw_php_cell *cell) {
  if (cell->value->kind == PW_PAGE_DECLARATION && cell->declarations < 2) return cell->value;
  return pw_php_refine(php, pw_php_get(php, cell));
}

void pw_php_declare_function(pw_php *php, const pw_php_ast *node) {
  pw_php_cell *cell = pw_php_named(php, pw_php_site_symbol(php, node, true), PW_PHP_SPACE_FUNCTION);
  pw_php_declare(php, cell, pw_php_function_for(php, node, php->frame->unit, NULL)->handle);
}

pw_php_value pw_php_declared_function(pw_php *php, const pw_php_symbol *name) {
  if (name->prelude_function)
    return pw_php_function_for(php, name->prelude_function, name->prelude, NULL)->handle;
  return pw_php_declared(php, pw_php_named(php, name, PW_PHP_SPACE_FUNCTION));
}

typedef pw_php_value conversion(pw_php *php, pw_php_value value);

static pw_php_value coerce_leaf(pw_php *php, pw_php_value value, void *context) {
  if (pw_php_is(value, PW_TYPE_NOTHING)) return value;
  pw_php_value converted = (*(conversion **)context)(php, value);
  if (!(value->types & PW_TYPE_NOTHING)) return converted;
  return pw_php_choice(php, pw_php_has_type(php, value, PW_TYPE_NOTHING), pw_php_null, converted);
}

static pw_php_value to_bool(pw_php *php, pw_php_value value) {
  return pw_php_from_condition(php, pw_php_truth(php, value));
}

/* As a declaration of one scalar type converts it. */
static pw_php_value coerce(pw_php *php, pw_php_value value, const pw_php_ast *type) {
  static const struct {
    const char *name;
    unsigned types;
    conversion *convert;
  } scalars[] = {{"int", PW_TYPE_INT, pw_php_to_int},
                 {"string", PW_TYPE_STRING, pw_php_to_string},
                 {"float", PW_TYPE_FLOAT, pw_php_to_float},
                 {"bool", PW_TYPE_BOOL, to_bool}};
  const char *name = NULL;
  for (uint32_t i = 0; type && i < type->count; i++) {
    if (type->children[i]->op != PW_PHP_BUILTIN_TYPE) return value;
    if (!strcmp(type->children[i]->text.bytes, "null")) continue;
    if (name) return value;
    name = type->children[i]->text.bytes;
  }
  for (size_t i = 0; name && i < PW_COUNT(scalars); i++) {
    if (strcmp(name, scalars[i].name) != 0 ||
        pw_php_is(value, scalars[i].types | PW_TYPE_NOTHING | PW_TYPE_ALIAS))
      continue;
    conversion *convert = scalars[i].convert;
    return value->flags & PW_PAGE_OBJECTS ? convert(php, value)
                                          : pw_php_map_choice(php, value, coerce_leaf, &convert);
  }
  return value;
}

/* The types of value that no conversion makes fit a declaration. */
static unsigned refused_by(const pw_php_ast *type, bool is_strict) {
  static const struct {
    const char *name;
    unsigned types;
  } names[] = {{"int", PW_TYPE_INT},
               {"float", PW_TYPE_NUMBER},
               {"string", PW_TYPE_STRING | PW_TYPE_OBJECT},
               {"bool", PW_TYPE_BOOL},
               {"null", PW_TYPE_NULL},
               {"array", PW_TYPE_ARRAY},
               {"iterable", PW_TYPE_ARRAY | PW_TYPE_OBJECT}};
  unsigned taken = 0;
  for (uint32_t i = 0; i < type->count; i++) {
    unsigned types = type->children[i]->op == PW_PHP_BUILTIN_TYPE ? PW_TYPE_ANY : PW_TYPE_OBJECT;
    for (size_t j = 0; j < PW_COUNT(names) && types == PW_TYPE_ANY; j++)
      if (!strcmp(type->children[i]->text.bytes, names[j].name)) types = names[j].types;
    taken |= types & PW_TYPE_SCALAR && !is_strict ? types | PW_TYPE_SCALAR : types;
  }
  return PW_TYPE_ANY & ~taken;
}

static void check_argument(pw_php *php, const pw_php_ast *parameter, pw_php_value value) {
  const pw_php_frame *caller = php->frame->caller;
  const pw_php_ast *type = parameter->children[2];
  unsigned refused = refused_by(type, caller && caller->unit->tree->strict_types);
  if (parameter->children[1]) refused &= ~PW_TYPE_NULL;
  pw_php_condition fails = pw_php_has_type(php, value, refused);
  if (type->count == 1 && type->children[0]->op == PW_PHP_NONE && value->kind == PW_PAGE_OBJECT)
    fails = pw_php_negate(
        php, pw_php_instance_of(php, value, pw_php_c_string(php, type->children[0]->text.bytes)));
  bool wants_number = type->count == 1 && (!strcmp(type->children[0]->text.bytes, "int") ||
                                           !strcmp(type->children[0]->text.bytes, "float"));
  if (wants_number && value->types & PW_TYPE_STRING && !(refused & PW_TYPE_STRING)) {
    pw_php_value is_numeric = pw_php_invoke(php, pw_php_c_string(php, "is_numeric"), &value, 1);
    fails = pw_php_or(php, fails,
                      pw_php_and(php, pw_php_has_type(php, value, PW_TYPE_STRING),
                                 pw_php_negate(php, pw_php_truth(php, is_numeric))));
  }
  pw_php_throw_if(php, fails, "TypeError", NULL);
}

static pw_php_value collect(pw_php *php, const pw_php_arguments *arguments, uint32_t first) {
  pw_php_value array = pw_php_empty_array;
  for (uint32_t i = first; i < arguments->count; i++) {
    const char *name = arguments->names ? arguments->names[i] : NULL;
    array = pw_php_array_add(php, array, pw_php_always, name ? pw_php_c_string(php, name) : NULL,
                             arguments->values[i]);
  }
  return arguments->more ? pw_php_array_add_rest(php, array, NULL, arguments->more) : array;
}

static void bind_parameter(pw_php *php, const pw_php_ast *parameter,
                           const pw_php_arguments *arguments, uint32_t index) {
  pw_php_value value = index < arguments->count
                           ? arguments->values[index]
                           : pw_php_one_of(php, arguments->more, pw_php_absent);
  if (parameter->flags & PW_PHP_AST_SPREAD) {
    value = collect(php, arguments, index);
  } else if (value->kind != PW_PAGE_UNKNOWN && value->types & PW_TYPE_ABSENT) {
    value = pw_php_replace_absent(
        php, value,
        parameter->children[1] ? pw_php_value_of(php, parameter->children[1]) : pw_php_null);
  }
  if (parameter->children[2] && !(parameter->flags & PW_PHP_AST_SPREAD)) {
    if (pw_php_catches_errors(php)) check_argument(php, parameter, pw_php_resolve(php, value));
    value = coerce(php, value, parameter->children[2]);
  }
  value = pw_php_focus(php, value);
  const pw_php_ast *variable = parameter->children[0];
  pw_php_set(php, &php->frame->locals[variable->slot], value);
  if (parameter->flags & (PW_PHP_AST_IS_PUBLIC | PW_PHP_AST_IS_PROTECTED | PW_PHP_AST_IS_PRIVATE |
                          PW_PHP_AST_IS_READONLY) &&
      php->frame->self)
    pw_php_set(php,
               pw_php_property_cell(php, php->frame->self->pointer,
                                    pw_php_site_symbol(php, variable, false)),
               value);
}

pw_php_value pw_php_run_body(pw_php *php, const pw_php_callee *callee,
                             const pw_php_arguments *arguments, pw_php_activation *activation,
                             pw_php_consumer *consumer) {
  pw_php_function *function = callee->function;
  const pw_php_ast *node = function->node;
  uint32_t line = php->line, count = node->scope->variable_count;
  if (php->depth >= PW_PHP_MAX_DEPTH ||
      php->locals_top + count >= php->locals + PW_PHP_MAX_LOCALS) {
    pw_php_give_up(php, "the rest of the page, after calls that go too deep");
    return pw_php_null;
  }
  pw_php_target *returns = pw_php_open(php, PW_PHP_JOIN_RETURN);
  pw_php_frame frame = {.caller = php->frame,
                        .owner = &frame,
                        .unit = function->unit,
                        .seen = function->seen,
                        .scope = node->scope,
                        .locals = php->locals_top,
                        .born = php->world->epoch,
                        .function = function,
                        .class = callee->class,
                        .called_class = callee->called_class,
                        .self = callee->self,
                        .arguments = arguments->values,
                        .argument_count = arguments->count,
                        .more_arguments = arguments->more,
                        .returns = returns,
                        .consumer = consumer,
                        .activation = activation};
  for (uint32_t i = 0; i < count; i++)
    frame.locals[i] = (pw_php_cell){
        .value = pw_php_absent, .logged = php->world->epoch, .kind = PW_PHP_CELL_LOCAL};
  php->locals_top += count;
  php->frame = &frame;
  php->depth++;
  php->world->effort += 4 + count / 4;
  function->unit->evidence.functions[node->id] |= PW_PHP_RAN;
  for (uint32_t i = 0; callee->captured && i < node->children[3]->count; i++)
    frame.locals[node->children[3]->children[i]->slot].value = callee->captured[i];
  for (uint32_t i = 0; i < node->children[0]->count; i++)
    bind_parameter(php, node->children[0]->children[i], arguments, i);
  pw_php_execute(php, node->children[1]);
  pw_php_value result = pw_php_close(php, returns, NULL);
  if (node->children[2] && !consumer) result = coerce(php, result, node->children[2]);
  php->frame = frame.caller;
  php->locals_top = frame.locals;
  pw_php_release(php, result);
  php->depth--;
  php->line = line;
  return result;
}

/* Other than in its own variables, which end with the call. */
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
  if (!function->is_surveyed)
    function->keeps_references =
        node->flags & (PW_PHP_AST_BY_REFERENCE | PW_PHP_AST_IS_GENERATOR) ||
        takes_references(node->children[1]);
  function->is_surveyed = true;
  return function->keeps_references;
}

static pw_php_arguments in_order(pw_php *php, const pw_php_ast *parameters,
                                 const pw_php_arguments *given) {
  size_t most = (size_t)given->count + parameters->count + 1;
  pw_php_arguments ordered = {pw_php_allocate(php, most * sizeof(pw_php_value)),
                              pw_php_allocate(php, most * sizeof(pw_php_ast *)),
                              pw_php_allocate(php, most * sizeof(char *)), 0, given->more};
  uint32_t fixed = parameters->count;
  if (fixed && parameters->children[fixed - 1]->flags & PW_PHP_AST_SPREAD) fixed--;
  for (uint32_t i = 0; i < given->count; i++) {
    const char *name = given->names ? given->names[i] : NULL;
    uint32_t at = name ? 0 : i;
    while (name && at < fixed &&
           strcmp(parameters->children[at]->children[0]->text.bytes, name) != 0)
      at++;
    if (name && at == fixed) ordered.names[at = PW_MAX(at, ordered.count)] = name;
    while (ordered.count <= at) ordered.values[ordered.count++] = pw_php_absent;
    ordered.values[at] = given->values[i];
    ordered.sources[at] = given->sources ? given->sources[i] : NULL;
  }
  return ordered;
}

static bool is_by_reference(const pw_php_ast *parameters, uint32_t index) {
  if (!parameters->count) return false;
  const pw_php_ast *parameter = parameters->children[PW_MIN(index, parameters->count - 1)];
  return parameter->flags & PW_PHP_AST_BY_REFERENCE &&
         (index < parameters->count || parameter->flags & PW_PHP_AST_SPREAD);
}

static pw_php_value start(pw_php *php, const pw_php_callee *callee,
                          const pw_php_arguments *arguments) {
  if (!(callee->function->node->flags & PW_PHP_AST_IS_GENERATOR))
    return pw_php_activate(php, callee, arguments);
  pw_php_closure generator = {.callee = *callee,
                              .arguments =
                                  in_order(php, callee->function->node->children[0], arguments),
                              .is_generator = true};
  return pw_php_new_closure(php, "generator", generator);
}

/* Unless the function may keep the reference, the variable is copied in and out, and stays plain.
 */
static pw_php_value call_with_references(pw_php *php, const pw_php_callee *callee,
                                         const pw_php_arguments *given) {
  const pw_php_ast *parameters = callee->function->node->children[0];
  pw_php_arguments arguments = in_order(php, parameters, given);
  pw_php_value *before = pw_php_allocate(php, (arguments.count + 1) * sizeof *before);
  for (uint32_t i = 0; i < arguments.count; i++) {
    const pw_php_ast *source = arguments.sources[i];
    if (!is_by_reference(parameters, i)) {
      arguments.values[i] = pw_php_resolve(php, arguments.values[i]);
    } else if (source && pw_php_is_place(source) && keeps_references(callee->function)) {
      arguments.values[i] = pw_php_reference(php, source);
    } else if (source && pw_php_is_place(source)) {
      before[i] = arguments.values[i];
      arguments.values[i] =
          pw_php_handle(php, PW_PAGE_ALIAS, pw_php_new_cell(php, before[i], php->world->epoch));
    }
  }
  uint32_t first_id = php->world->next_id;
  pw_php_value result = start(php, callee, &arguments);
  for (uint32_t i = 0; i < arguments.count; i++) {
    pw_php_value after = before[i] ? pw_php_resolve(php, arguments.values[i]) : NULL;
    if (after != before[i])
      pw_php_assign(php, arguments.sources[i], pw_php_unshare(php, after, first_id));
  }
  return result;
}

pw_php_value pw_php_call_function(pw_php *php, const pw_php_callee *callee,
                                  const pw_php_arguments *arguments) {
  if (!pw_php_alive(php)) return pw_php_null;
  const pw_php_ast *parameters = callee->function->node->children[0];
  bool is_plain = !arguments->names;
  for (uint32_t i = 0; i < arguments->count && is_plain; i++)
    is_plain = !is_by_reference(parameters, i) && !(arguments->values[i]->types & PW_TYPE_ALIAS);
  return is_plain ? start(php, callee, arguments) : call_with_references(php, callee, arguments);
}
