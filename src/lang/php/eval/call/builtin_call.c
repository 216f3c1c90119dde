#include "lang/php/eval/call/builtin_call.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/eval/call/function.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/library.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/catch.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/generated.h"
#include "lang/php/state/join.h"
#include "lang/php/syntax/ast.h"
#include "lang/php/value/lost.h"
#include "lang/php/value/unknown.h"

#include <string.h>

enum { INLINE_ARGUMENTS = 8 };

const pw_php_builtin *pw_php_builtin_named(pw_php *php, pw_php_symbol *name) {
  if (!name->knows_builtin && !name->prelude_function)
    name->builtin = php->library->find_function(php, name->name);
  name->knows_builtin = true;
  return name->builtin;
}

static bool has_bit(unsigned mask, uint32_t index) { return mask >> PW_MIN(index, 7) & 1; }

static pw_php_value give_unknown(pw_php_call *call) {
  pw_php *php = call->php;
  const pw_php_builtin *builtin = call->builtin;
  unsigned types = builtin->types ? builtin->types : PW_TYPE_DATA;
  for (uint32_t i = 0; i < call->count; i++) pw_php_lose(php, call->arguments[i], builtin->name);
  pw_php_value result =
      builtin->source ? pw_php_fresh_result_of(php, builtin, types)
                      : pw_php_result_of(php, builtin, call->arguments, call->count, types, NULL);
  if (builtin->source == PW_SOURCE_DATABASE) pw_php_may_throw(php, result);
  for (uint32_t i = 0; builtin->by_reference && i < call->count; i++)
    if (has_bit(builtin->by_reference, i))
      call->arguments[i] =
          builtin->source == PW_SOURCE_DATABASE
              ? pw_php_fresh_result_of(php, builtin, PW_TYPE_DATA)
              : pw_php_any_of(php,
                              pw_php_choice_node(php, pw_php_maybe, result, call->arguments[i]),
                              PW_TYPE_DATA);
  return types == PW_TYPE_NULL ? pw_php_null : types == PW_TYPE_TRUE ? pw_php_true : result;
}

/* A call that is being lifted over the choices among its arguments, from `next` on. */
typedef struct lifting {
  const pw_php_builtin *builtin;
  const pw_php_arguments *given;
  pw_php_value *values;
  uint32_t count, next;
  uint32_t calls; /* that the arguments split so far will take */
} lifting;

static pw_php_value call_once(pw_php *php, const lifting *lift) {
  pw_php_value copies[INLINE_ARGUMENTS];
  pw_php_call call = {
      php, lift->builtin,
      lift->count <= INLINE_ARGUMENTS ? copies : pw_php_allocate(php, lift->count * sizeof *copies),
      lift->count};
  for (uint32_t i = 0; i < call.count; i++) call.arguments[i] = lift->values[i];
  pw_php_spend(php, 2);
  const pw_php_arguments *outer = php->stack.passed;
  php->stack.passed = lift->given;
  pw_php_value result = lift->builtin->function && call.count >= lift->builtin->required
                            ? lift->builtin->function(&call)
                            : NULL;
  php->stack.passed = outer;
  if (!result) result = give_unknown(&call);
  for (uint32_t i = 0; lift->builtin->by_reference && i < PW_MIN(call.count, lift->given->count);
       i++) {
    if (!has_bit(lift->builtin->by_reference, i) || call.arguments[i] == lift->values[i]) continue;
    const pw_php_ast *source = lift->given->sources ? lift->given->sources[i] : NULL;
    if (source && pw_php_is_lvalue(source)) pw_php_assign(php, source, call.arguments[i]);
    if (lift->given->values[i]->kind == PW_PAGE_ALIAS)
      pw_php_assign_cell(php, lift->given->values[i]->pointer, call.arguments[i]);
  }
  return result;
}

static pw_php_value call_split(pw_php *php, lifting lift);

static pw_php_value call_with(pw_php *php, pw_php_value value, void *context) {
  lifting *lift = context;
  pw_php_value whole = lift->values[lift->next - 1];
  lift->values[lift->next - 1] = value;
  pw_php_value result = call_split(php, *lift);
  lift->values[lift->next - 1] = whole;
  return result;
}

static pw_php_value call_split(pw_php *php, lifting lift) {
  while (lift.next < lift.count && lift.builtin->split) {
    pw_php_value value = lift.values[lift.next];
    if (!has_bit(lift.builtin->split, lift.next++) || !pw_php_is_split(value) ||
        lift.calls * value->choice.leaves > PW_TUNED(php_builtin_calls))
      continue;
    lift.calls *= value->choice.leaves;
    return pw_php_split(php, value, call_with, &lift);
  }
  return call_once(php, &lift);
}

static uint32_t position_of_name(const char *parameters, const char *name) {
  size_t size = strlen(name);
  for (uint32_t position = 0; parameters; position++) {
    if (!strncmp(parameters, name, size) && (!parameters[size] || parameters[size] == ','))
      return position;
    parameters = strchr(parameters, ',');
    if (parameters) parameters++;
  }
  return UINT32_MAX;
}

static bool has_stream(pw_php *php, pw_php_value value) {
  if (value->kind == PW_PAGE_CHOICE && value->flags & PW_PAGE_OBJECTS)
    return has_stream(php, value->choice.then) || has_stream(php, value->choice.otherwise);
  return value->kind == PW_PAGE_OBJECT &&
         pw_php_object_of(value)->class == pw_php_builtin_class(php, "__stream");
}

/* A stream is an object of the prelude. A built-in that is given one runs its method of that name.
 */
static pw_php_value call_on_stream(pw_php *php, pw_php_value handle, void *context) {
  lifting lift = *(const lifting *)context;
  lift.values[0] = handle;
  if (!has_stream(php, handle)) return call_split(php, lift);
  pw_php_class *class = pw_php_object_of(handle)->class;
  pw_php_callee callee =
      pw_php_method_callee(php, pw_php_method_named(php, class, lift.builtin->name), handle, class);
  return pw_php_call_function(
      php, &callee, &(pw_php_arguments){.values = lift.values + 1, .count = lift.count - 1});
}

pw_php_value pw_php_call_builtin(pw_php *php, const pw_php_builtin *builtin,
                                 const pw_php_arguments *arguments) {
  pw_php_value values[INLINE_ARGUMENTS];
  lifting lift = {builtin, arguments, values, arguments->count, 0, 1};
  if (lift.count >= INLINE_ARGUMENTS)
    lift.values = pw_php_allocate(php, (lift.count + 1) * sizeof *values);
  bool is_modelled = !arguments->more;
  for (uint32_t i = 0; i < lift.count; i++) {
    lift.values[i] = pw_php_defined(php, pw_php_resolve(php, arguments->values[i]));
    if (php->world->files.has_templates) lift.values[i] = pw_php_fill_holes(php, lift.values[i]);
    if (arguments->names && arguments->names[i])
      is_modelled &= position_of_name(builtin->parameters, arguments->names[i]) == i;
  }
  if (php->world->files.has_streams && lift.count && has_stream(php, lift.values[0]) &&
      pw_php_method_named(php, pw_php_builtin_class(php, "__stream"), builtin->name))
    return pw_php_split(php, lift.values[0], call_on_stream, &lift);
  if (is_modelled || builtin->variant == PW_PHP_FORWARDS) return call_split(php, lift);
  pw_php_doubt(php, "a built-in whose arguments are not all known by their places");
  if (arguments->more) lift.values[lift.count++] = pw_php_defined(php, arguments->more);
  pw_php_value all = pw_php_array_of(php, lift.values, lift.count);
  return pw_php_result_of(php, builtin, lift.values, lift.count,
                          builtin->types ? builtin->types : PW_TYPE_DATA, all);
}
