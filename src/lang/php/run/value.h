/* PHP values and conditions. A value is an immutable node of the page model, and lasts until the
 * entry point ends; so does memory from pw_php_allocate. Nothing here is freed by its user.
 *
 * A value is a constant, an array, an object, an unknown, a choice between values, or a string made
 * of other strings. `types` says what it may be, and PW_PAGE_VARIES whether it is one constant. */
#ifndef PW_LANG_PHP_RUN_VALUE_H
#define PW_LANG_PHP_RUN_VALUE_H

#include "lang/php/syntax/ast.h"
#include "page/model.h"

typedef struct pw_php pw_php;
typedef const pw_page_node *pw_php_value;
typedef const pw_page_condition *pw_php_condition;

extern const pw_php_value pw_php_absent, pw_php_null, pw_php_false, pw_php_true,
    pw_php_empty_string;
extern const pw_php_condition pw_php_always, pw_php_never, pw_php_maybe;

/* Zeroed. */
void *pw_php_allocate(pw_php *php, size_t size);
/* Counts work that is not in proportion to the values made: about one step for 50 ns. */
void pw_php_spend(pw_php *php, size_t steps);

/* Constants. An array of constants is one; an object is not. */
static inline bool pw_php_is_constant(pw_php_value value) {
  return !(value->flags & (PW_PAGE_VARIES | PW_PAGE_OBJECTS));
}
static inline bool pw_php_is(pw_php_value value, unsigned types) {
  return !(value->types & ~types);
}
static inline pw_php_value pw_php_bool(bool truth) { return truth ? pw_php_true : pw_php_false; }
pw_php_value pw_php_int(pw_php *php, int64_t integer);
pw_php_value pw_php_float(pw_php *php, double real);

/* Strings. The first two copy their bytes, which come from no literal. */
pw_php_value pw_php_string(pw_php *php, const char *bytes, size_t size);
pw_php_value pw_php_c_string(pw_php *php, const char *string);
/* A copy of `bytes` that is credited to the same literal as the TEXT `source`. */
pw_php_value pw_php_rewritten(pw_php *php, pw_php_value source, const char *bytes, size_t size);
/* Part of a constant string, with each byte's source. The range must lie inside it. */
pw_php_value pw_php_slice(pw_php *php, pw_php_value string, size_t start, size_t size);
/* Converts both to strings first. */
pw_php_value pw_php_concat(pw_php *php, pw_php_value left, pw_php_value right);
/* The string `body` any number of times, or none; its choices are made anew each time. */
pw_php_value pw_php_repeat(pw_php *php, pw_php_value body);
/* The NUL-terminated bytes of a constant scalar as a string; `bytes` is NULL for other values. */
pw_php_text pw_php_bytes(pw_php *php, pw_php_value value);
/* Rebuilds a string with each TEXT and UNKNOWN in it replaced by the string that `change` gives.
 * Shared parts are changed once. */
typedef pw_php_value pw_php_mapper(pw_php *php, pw_php_value leaf, void *context);
pw_php_value pw_php_map_string(pw_php *php, pw_php_value string, pw_php_mapper *change,
                               void *context);
/* The constant bytes that a string surely starts with, or ends with; at most 256. */
pw_php_text pw_php_known_edge(pw_php *php, pw_php_value string, bool at_end);
/* False if the string surely is not `text`. */
bool pw_php_may_be(pw_php *php, pw_php_value string, pw_php_text text);

/* Conversions, as PHP's casts. They work on every value, choices and unknowns too. */
pw_php_value pw_php_to_string(pw_php *php, pw_php_value value);
pw_php_value pw_php_to_int(pw_php *php, pw_php_value value);
pw_php_value pw_php_to_float(pw_php *php, pw_php_value value);
/* Always one ARRAY: a choice is merged, and an unknown becomes an array with only a rest. */
pw_php_value pw_php_to_array(pw_php *php, pw_php_value value);
/* The INTEGER or FLOAT that the whole text spells, or NULL. */
pw_php_value pw_php_numeric(pw_php *php, pw_php_text text);
/* Any binary operator that evaluates both sides. */
pw_php_value pw_php_binary(pw_php *php, pw_php_op op, pw_php_value left, pw_php_value right);

/* Conditions. Those that the current path decides come back as pw_php_always or pw_php_never. */
pw_php_condition pw_php_truth(pw_php *php, pw_php_value value);
pw_php_condition pw_php_has_type(pw_php *php, pw_php_value value, unsigned types);
/* `op` is one of EQUAL to AT_LEAST. */
pw_php_condition pw_php_compare(pw_php *php, pw_php_op op, pw_php_value left, pw_php_value right);
pw_php_condition pw_php_not(pw_php *php, pw_php_condition condition);
pw_php_condition pw_php_and(pw_php *php, pw_php_condition left, pw_php_condition right);
pw_php_condition pw_php_or(pw_php *php, pw_php_condition left, pw_php_condition right);
pw_php_value pw_php_from_condition(pw_php *php, pw_php_condition condition);

/* Choices. Two arrays are merged entry by entry. pw_php_maybe gives "either". */
pw_php_value pw_php_choice(pw_php *php, pw_php_condition condition, pw_php_value then,
                           pw_php_value otherwise);
/* The alternatives that may have one of `types`, or NULL if there is none. */
pw_php_value pw_php_only(pw_php *php, pw_php_value value, unsigned types);
/* Applies a function without effects to each alternative, and gives the choice of the results. A
 * choice among very many strings is passed whole. */
pw_php_value pw_php_map_choice(pw_php *php, pw_php_value value, pw_php_mapper *change,
                               void *context);

/* Unknowns. `name` must outlive the worker. */
pw_php_value pw_php_unknown(pw_php *php, pw_page_source source, const char *name, unsigned types);
/* The result of the pure operation name(arguments...). The same operation on the same values gives
 * the same unknown, so tests of it agree. `parts` is a value whose literals it may hold, or NULL.
 */
pw_php_value pw_php_derive(pw_php *php, const char *name, const pw_php_value *arguments,
                           size_t count, unsigned types, pw_php_value parts);
/* An unknown made of any pieces of `value`, which keeps its literals and its origins. */
pw_php_value pw_php_any_of(pw_php *php, pw_php_value value, unsigned types);
/* Records that the literals in `value` went into the function `name` and did not come out. */
void pw_php_lose(pw_php *php, pw_php_value value, const char *name);

#endif
