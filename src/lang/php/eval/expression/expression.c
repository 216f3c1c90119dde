#include "lang/php/eval/expression/expression.h"

#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/widen.h"
#include "lang/php/eval/call/construct.h"
#include "lang/php/eval/call/operator.h"
#include "lang/php/eval/call/shutdown.h"
#include "lang/php/eval/call/throw.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/member.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/class/lookup.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/assignment.h"
#include "lang/php/eval/expression/call.h"
#include "lang/php/eval/expression/generator.h"
#include "lang/php/eval/expression/include.h"
#include "lang/php/eval/expression/literal.h"
#include "lang/php/eval/expression/property.h"
#include "lang/php/eval/expression/read.h"
#include "lang/php/state/join.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/deployment.h"
#include "lang/php/value/lost.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <string.h>

static pw_php_condition test_both(pw_php *php, const pw_php_ast *node) {
  bool is_and = node->op == PW_PHP_AND;
  pw_php_condition left = pw_php_test(php, node->children[0]);
  pw_php_condition goes_on = is_and ? left : pw_php_negate(php, left);
  if (goes_on == pw_php_never) return left;
  if (goes_on == pw_php_always) return pw_php_test(php, node->children[1]);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, goes_on))
    pw_php_leave_side(php, branch, pw_php_from_condition(php, pw_php_test(php, node->children[1])));
  return pw_php_truth(php, pw_php_close_join(php, branch, pw_php_bool(!is_and)));
}

static pw_php_condition test_isset(pw_php *php, const pw_php_ast *node) {
  pw_php_condition all = pw_php_always;
  for (uint32_t i = 0; i < node->count && all != pw_php_never; i++) {
    pw_php_value value = pw_php_fetch_to_test(php, node->children[i]);
    all =
        pw_php_conjoin(php, all, pw_php_negate(php, pw_php_has_type(php, value, PW_TYPE_NOTHING)));
  }
  return all;
}

static pw_php_condition test_instance(pw_php *php, const pw_php_ast *node) {
  pw_php_value value = pw_php_value_of(php, node->children[0]);
  const pw_php_ast *class = node->children[1];
  if (class->kind != PW_PHP_AST_NAME || class->op != PW_PHP_NONE)
    return pw_php_instance_of(php, value, pw_php_evaluate_class(php, class));
  if (value->flags & PW_PHP_SYMBOLIC && php->frame->unit->is_library &&
      strchr(class->text.bytes, '\\'))
    value = pw_php_map_choice(php, value, pw_php_unless_lost, NULL);
  return pw_php_instance_of(php, value, pw_php_string(php, class->text.bytes, class->text.size));
}

/* PHP reads a plain variable on the left only after it has evaluated the right, as in $i + $i++. */
static pw_php_value evaluate_pair(pw_php *php, const pw_php_ast *node, pw_php_value *right) {
  const pw_php_ast *first = node->children[0], *second = node->children[1];
  bool is_late = first->kind == PW_PHP_AST_VARIABLE && second->kind != PW_PHP_AST_VARIABLE;
  pw_php_value left = is_late ? NULL : pw_php_value_of(php, first);
  *right = pw_php_value_of(php, second);
  return left ? left : pw_php_value_of(php, first);
}

/* NULL if the node is not of a kind that gives a Boolean. */
static pw_php_condition test_directly(pw_php *php, const pw_php_ast *node) {
  if (node->kind == PW_PHP_AST_ISSET) return test_isset(php, node);
  if (node->kind == PW_PHP_AST_INSTANCEOF) return test_instance(php, node);
  if (node->kind != PW_PHP_AST_UNARY && node->kind != PW_PHP_AST_BINARY) return NULL;
  switch (node->op) {
  case PW_PHP_AND:
  case PW_PHP_OR: return test_both(php, node);
  case PW_PHP_NOT: return pw_php_negate(php, pw_php_test(php, node->children[0]));
  case PW_PHP_TO_BOOL: return pw_php_test(php, node->children[0]);
  case PW_PHP_EMPTY:
    return pw_php_negate(php, pw_php_truth(php, pw_php_fetch(php, node->children[0], true)));
  default: break;
  }
  if (node->op < PW_PHP_EQUAL || node->op > PW_PHP_AT_LEAST) return NULL;
  pw_php_value right, left = evaluate_pair(php, node, &right);
  return pw_php_comparison(php, node->op, left, right);
}

/* Names the condition after the test that gave it, unless an earlier test has. `first_id` is where
 * the ids stood when this one began. */
static pw_php_condition named(pw_php *php, pw_php_condition condition, const pw_php_ast *node,
                              uint32_t first_id) {
  if (condition->test <= PW_TEST_MAYBE || !php->frame->unit->file) return condition;
  bool is_negated = condition->test == PW_TEST_NOT;
  pw_page_condition *positive = (pw_page_condition *)(is_negated ? condition->left : condition);
  if (positive->excerpt && positive->id < first_id) return condition;
  pw_page_excerpt *excerpt = pw_php_region_take(&php->memory.values, sizeof *excerpt);
  *excerpt = (pw_page_excerpt){php->frame->unit->index, node->start, node->end, is_negated};
  positive->excerpt = excerpt;
  return condition;
}

pw_php_condition pw_php_test(pw_php *php, const pw_php_ast *node) {
  if (!pw_php_alive(php)) return pw_php_never;
  pw_php_spend(php, 1);
  uint32_t first_id = php->world->clock.next_id;
  pw_php_condition condition = test_directly(php, node);
  if (!condition) condition = pw_php_truth(php, pw_php_value_of(php, node));
  condition = pw_php_decide(php, condition);
  return named(php, condition == pw_php_maybe ? pw_php_new_condition(php) : condition, node,
               first_id);
}

static pw_php_value evaluate_conditional(pw_php *php, const pw_php_ast *node) {
  const pw_php_ast *then = node->children[1];
  pw_php_value tested =
      then ? NULL : pw_php_materialize(php, pw_php_value_of(php, node->children[0]));
  pw_php_condition condition =
      then ? pw_php_test(php, node->children[0]) : pw_php_truth(php, tested);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, condition))
    pw_php_leave_side(php, branch, then ? pw_php_value_of(php, then) : pw_php_refine(php, tested));
  if (pw_php_enter_side(php, branch, pw_php_always))
    pw_php_leave_side(php, branch, pw_php_value_of(php, node->children[2]));
  return pw_php_close_join(php, branch, NULL);
}

static pw_php_value evaluate_coalesce(pw_php *php, const pw_php_ast *node) {
  pw_php_value value = pw_php_fetch(php, node->children[0], true);
  if (!(value->types & PW_TYPE_NOTHING)) return value;
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, pw_php_has_type(php, value, PW_TYPE_NOTHING)))
    pw_php_leave_side(php, branch, pw_php_value_of(php, node->children[1]));
  return pw_php_close_join(php, branch, pw_php_only(php, value, ~PW_TYPE_NOTHING));
}

/* How the message shows anything but an integer depends on the version and the settings. */
static pw_php_value fail_to_match(pw_php *php, pw_php_value subject) {
  if (subject->kind != PW_PAGE_INTEGER)
    subject = pw_php_unknown(php, PW_SOURCE_COMPUTED, "the message of an error", PW_TYPE_STRING);
  pw_php_throw_error(php, "UnhandledMatchError",
                     pw_php_concat(php, pw_php_c_string(php, "Unhandled match case "), subject));
  return pw_php_null;
}

static pw_php_value evaluate_match(pw_php *php, const pw_php_ast *node) {
  pw_php_value subject = pw_php_materialize(php, pw_php_value_of(php, node->children[0]));
  const pw_php_ast *arms = node->children[1], *otherwise = NULL;
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  for (uint32_t i = 0; i < arms->count && !branch->is_settled; i++) {
    const pw_php_ast *tests = arms->children[i]->children[0],
                     *body = arms->children[i]->children[1];
    pw_php_condition any = pw_php_never;
    if (!tests) otherwise = body;
    for (uint32_t j = 0; tests && j < tests->count && any != pw_php_always; j++)
      any = pw_php_or(
          php, any,
          pw_php_compare(php, PW_PHP_IDENTICAL, subject, pw_php_value_of(php, tests->children[j])));
    if (pw_php_enter_side(php, branch, any))
      pw_php_leave_side(php, branch, pw_php_value_of(php, body));
  }
  if (pw_php_enter_side(php, branch, pw_php_always))
    pw_php_leave_side(php, branch,
                      otherwise ? pw_php_value_of(php, otherwise) : fail_to_match(php, subject));
  return pw_php_close_join(php, branch, NULL);
}

static pw_php_value invert_bits(pw_php *php, pw_php_value value) {
  if (!(value->types & (PW_TYPE_NUMBER | PW_TYPE_STRING)) && value->kind != PW_PAGE_UNKNOWN)
    pw_php_raise(php, PW_PHP_TYPE_ERROR, pw_php_always, "Cannot perform bitwise not on %t", value);
  if (!pw_php_is_text(value)) return pw_php_binary(php, PW_PHP_BIT_XOR, value, pw_php_int(php, -1));
  char *ones = memset(pw_php_new_bytes(php, value->size), 0xff, value->size);
  return pw_php_binary(php, PW_PHP_BIT_XOR, value, pw_php_string(php, ones, value->size));
}

static pw_php_value cast_to_number(pw_php *php, pw_php_value value, bool is_integer) {
  if (value->kind == PW_PAGE_OBJECT)
    pw_php_raise(php, PW_PHP_WARNING, pw_php_always,
                 "Object of class %t could not be converted to %s", value,
                 is_integer ? "int" : "float");
  if (value->kind == PW_PAGE_UNKNOWN && value->types == PW_TYPE_INT && value->unknown.count == 2)
    pw_php_doubt(php, "a cast of arithmetic that may have overflowed");
  return (is_integer ? pw_php_to_int : pw_php_to_float)(php, value);
}

static void throw_value(pw_php *php, pw_php_value value) {
  if (!(value->types & PW_TYPE_OBJECT))
    pw_php_raise(php, PW_PHP_ERROR, pw_php_always, "Can only throw objects");
  if (value->kind == PW_PAGE_OBJECT && pw_php_is_all_known(pw_php_object_of(value)->class))
    pw_php_raise(php, PW_PHP_ERROR, pw_php_always,
                 "Cannot throw objects that do not implement Throwable");
  pw_php_throw(php, value);
}

static pw_php_value evaluate_unary(pw_php *php, const pw_php_ast *node) {
  if (node->op == PW_PHP_YIELD_FROM) return pw_php_yield(php, node);
  php->stack.silences += node->op == PW_PHP_SILENCE;
  pw_php_value value = pw_php_value_of(php, node->children[0]);
  php->stack.silences -= node->op == PW_PHP_SILENCE;
  switch (node->op) {
  case PW_PHP_BIT_NOT: return invert_bits(php, value);
  case PW_PHP_NEGATE: return pw_php_binary(php, PW_PHP_MULTIPLY, value, pw_php_int(php, -1));
  case PW_PHP_PLUS: return pw_php_binary(php, PW_PHP_MULTIPLY, value, pw_php_int(php, 1));
  case PW_PHP_TO_INT:
  case PW_PHP_TO_FLOAT: return cast_to_number(php, value, node->op == PW_PHP_TO_INT);
  case PW_PHP_TO_STRING: return pw_php_to_string(php, value);
  case PW_PHP_TO_ARRAY: return pw_php_to_array(php, value);
  case PW_PHP_TO_OBJECT: return pw_php_to_object(php, value);
  case PW_PHP_TO_NULL: return pw_php_null;
  case PW_PHP_CLONE: return pw_php_clone(php, value);
  case PW_PHP_EVAL: return pw_php_eval(php, value);
  case PW_PHP_PRINT: pw_php_echo(php, value); return pw_php_int(php, 1);
  case PW_PHP_THROW: throw_value(php, value); return pw_php_null;
  default: return value;
  }
}

typedef enum rank { CONSTANT, TEMPORARY, RESULT, VARIABLE } rank;

/* PHP puts the operand of higher rank first where the order makes no difference but to its
 * messages.
 */
static rank rank_of(const pw_php_ast *node) {
  if (!node || node->kind <= PW_PHP_AST_STRING || node->kind == PW_PHP_AST_CONSTANT)
    return CONSTANT;
  if (node->kind == PW_PHP_AST_VARIABLE) return VARIABLE;
  if (node->kind >= PW_PHP_AST_CALL && node->kind <= PW_PHP_AST_NEW) return RESULT;
  bool folds = node->kind == PW_PHP_AST_ARRAY || node->kind == PW_PHP_AST_ITEM ||
               node->kind == PW_PHP_AST_BINARY ||
               (node->kind == PW_PHP_AST_UNARY && node->op <= PW_PHP_PLUS);
  for (uint32_t i = 0; folds && i < node->count; i++)
    folds = rank_of(node->children[i]) == CONSTANT;
  return folds ? CONSTANT : TEMPORARY;
}

static pw_php_value evaluate_operator(pw_php *php, const pw_php_ast *node) {
  uint32_t first_id = php->world->clock.next_id;
  pw_php_condition condition = test_directly(php, node);
  if (condition) return pw_php_from_condition(php, named(php, condition, node, first_id));
  if (node->kind == PW_PHP_AST_UNARY) return evaluate_unary(php, node);
  if (node->op == PW_PHP_COALESCE) return evaluate_coalesce(php, node);
  pw_php_value right, left = evaluate_pair(php, node, &right);
  bool commutes =
      node->op == PW_PHP_MULTIPLY || (node->op >= PW_PHP_BIT_AND && node->op <= PW_PHP_BIT_XOR);
  if (commutes && !((left->flags | right->flags) & PW_PAGE_VARIES) && left->types != right->types &&
      rank_of(node->children[0]) < rank_of(node->children[1]))
    return pw_php_binary(php, node->op, right, left);
  return pw_php_binary(php, node->op, left, right);
}

static pw_php_value interpolate(pw_php *php, const pw_php_ast *node) {
  pw_php_value string = pw_php_empty_string;
  for (uint32_t i = 0; i < node->count; i++)
    string = pw_php_concat(php, string, pw_php_value_of(php, node->children[i]));
  if (node->kind != PW_PHP_AST_SHELL) return string;
  pw_php_lose(php, string, "shell_exec");
  return pw_php_unknown(php, PW_SOURCE_FILE, "shell_exec",
                        PW_TYPE_STRING | PW_TYPE_FALSE | PW_TYPE_NULL);
}

static pw_php_value evaluate_magic(pw_php *php, const pw_php_ast *node) {
  const pw_php_frame *frame = php->frame;
  if (node->op == PW_PHP_MAGIC_CLASS)
    return frame->class ? frame->class->name : pw_php_empty_string;
  while (!frame->unit->file && !frame->unit->path && frame->caller) frame = frame->caller;
  const char *path = frame->unit->file   ? frame->unit->file->path
                     : frame->unit->path ? frame->unit->path
                                         : "/";
  size_t folder = (size_t)(strrchr(path, '/') - path);
  return pw_php_string(php, path, node->op == PW_PHP_MAGIC_FILE ? strlen(path) : PW_MAX(folder, 1));
}

static pw_php_value name_of_class(pw_php *php, pw_php_value class, void *context) {
  (void)context;
  return class->kind == PW_PAGE_DECLARATION ? ((pw_php_class *)class->pointer)->name
                                            : pw_php_to_string(php, class);
}

static pw_php_value evaluate_class_name(pw_php *php, const pw_php_ast *class) {
  if (class->kind == PW_PHP_AST_NAME && class->op == PW_PHP_NONE)
    return pw_php_string(php, class->text.bytes, class->text.size);
  return pw_php_map_choice(php, pw_php_evaluate_class(php, class), name_of_class, NULL);
}

static pw_php_value evaluate_exit(pw_php *php, const pw_php_ast *node) {
  pw_php_value value =
      node->count && node->children[0] ? pw_php_value_of(php, node->children[0]) : pw_php_null;
  pw_php_value status = pw_php_only(php, value, PW_TYPE_INT);
  pw_php_echo(
      php, status ? pw_php_choice(php, pw_php_has_type(php, value, PW_TYPE_INT), pw_php_null, value)
                  : value);
  pw_php_exit(php);
  return pw_php_null;
}

pw_php_value pw_php_value_of(pw_php *php, const pw_php_ast *node) {
  if (!pw_php_alive(php)) return pw_php_null;
  if (node->kind >= PW_PHP_AST_VARIABLE && node->kind <= PW_PHP_AST_STATIC_PROPERTY &&
      node->kind != PW_PHP_AST_ARRAY)
    return pw_php_defined(php, pw_php_fetch(php, node, false));
  pw_php_spend(php, 1);
  switch (node->kind) {
  case PW_PHP_AST_BOOLEAN: return pw_php_bool(node->integer);
  case PW_PHP_AST_FLOAT: return pw_php_float(php, node->real);
  case PW_PHP_AST_INTEGER:
  case PW_PHP_AST_STRING: return pw_php_scalar(php, node);
  case PW_PHP_AST_INTERPOLATE:
  case PW_PHP_AST_SHELL: return interpolate(php, node);
  case PW_PHP_AST_MAGIC: return evaluate_magic(php, node);
  case PW_PHP_AST_CONSTANT: return pw_php_evaluate_constant(php, node);
  case PW_PHP_AST_ARRAY: return pw_php_evaluate_array(php, node);
  case PW_PHP_AST_CLASS_NAME: return evaluate_class_name(php, node->children[0]);
  case PW_PHP_AST_CLASS_CONSTANT: {
    pw_php_value class = pw_php_evaluate_class(php, node->children[0]);
    return pw_php_class_constant(php, class, pw_php_evaluate_name(php, node->children[1], false));
  }
  case PW_PHP_AST_CALL:
  case PW_PHP_AST_METHOD_CALL:
  case PW_PHP_AST_STATIC_CALL:
  case PW_PHP_AST_NEW:
    return pw_php_defined(php, pw_php_resolve(php, pw_php_evaluate_call(php, node)));
  case PW_PHP_AST_UNARY:
  case PW_PHP_AST_BINARY:
  case PW_PHP_AST_INSTANCEOF:
  case PW_PHP_AST_ISSET: return evaluate_operator(php, node);
  case PW_PHP_AST_STEP:
  case PW_PHP_AST_ASSIGN: return pw_php_evaluate_assignment(php, node);
  case PW_PHP_AST_CONDITIONAL: return evaluate_conditional(php, node);
  case PW_PHP_AST_INCLUDE: return pw_php_evaluate_include(php, node);
  case PW_PHP_AST_EXIT: return evaluate_exit(php, node);
  case PW_PHP_AST_YIELD: return pw_php_yield(php, node);
  case PW_PHP_AST_MATCH: return evaluate_match(php, node);
  case PW_PHP_AST_CLOSURE: return pw_php_evaluate_closure(php, node);
  default: return pw_php_null;
  }
}
