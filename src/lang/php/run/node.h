/* What the interpreter needs of values beyond what built-ins do.
 *
 * A value is closed if `newest` is 0. It then depends on nothing but the request and the
 * deployment, and its hash identifies it. Blurring closes a value by making its unknowns plural and
 * its conditions free; focusing picks one value out of a plural one again. */
#ifndef PW_LANG_PHP_RUN_NODE_H
#define PW_LANG_PHP_RUN_NODE_H

#include "lang/php/run/machine.h"

enum {
  PW_PHP_SYMBOLIC = 1 << 7, /* it is not just a choice among constants */
  PW_PHP_MAX_ALTERNATIVES = 32,
  PW_PHP_FALSY = PW_TYPE_NOTHING | PW_TYPE_FALSE
};

#define PW_PHP_NODE_SIZE(member) (offsetof(pw_page_node, member) + sizeof((pw_page_node){0}.member))

static inline pw_page_node *pw_php_new_node(pw_php *php, pw_page_kind kind, unsigned types,
                                            size_t size) {
  pw_page_node *node = pw_php_region_take(&php->values, size);
  node->kind = (uint8_t)kind;
  node->flags = 0;
  node->types = (uint16_t)types;
  node->id = php->world->next_id++;
  node->always_exits = node->prints_otherwise = false;
  node->newest = node->size = 0;
  return node;
}

static inline bool pw_php_same(pw_php_value a, pw_php_value b) {
  return a == b || (a->hash == b->hash && !a->newest && !b->newest);
}
static inline uint64_t pw_php_identity(pw_php_value value) {
  return value->newest ? value->id : value->hash;
}
static inline bool pw_php_prints_and_goes_on(pw_php_value string) {
  return string->flags & PW_PAGE_EXITS ? string->prints_otherwise : string->flags & PW_PAGE_PRINTS;
}
static inline bool pw_php_is_text(pw_php_value value) {
  return value->types == PW_TYPE_STRING && !(value->flags & PW_PAGE_VARIES);
}
/* Whether it is a choice with few enough alternatives to go through them. */
static inline bool pw_php_is_split(pw_php_value value) {
  return value->kind == PW_PAGE_CHOICE &&
         (value->types != PW_TYPE_STRING || value->choice.leaves <= PW_PHP_MAX_ALTERNATIVES);
}

/* node.c */
void pw_php_fill_text(pw_page_node *node, pw_php_text text, uint32_t file, uint32_t literal);
void pw_php_fill_int(pw_page_node *node, int64_t integer);
/* An OBJECT, ALIAS or DECLARATION. */
pw_php_value pw_php_handle(pw_php *php, pw_page_kind kind, void *pointer);
/* The one unknown of this name, such as $_GET or a constant that a missing file may define. */
pw_php_value pw_php_root(pw_php *php, pw_page_source source, const char *name, unsigned types);
/* A new unknown, unlike any other. */
pw_page_node *pw_php_new_unknown(pw_php *php, pw_page_unknown unknown, unsigned types);
/* An entry or property of an unknown. With a NULL key, any one. */
pw_php_value pw_php_element(pw_php *php, pw_php_value unknown, pw_php_value key);
pw_php_value pw_php_key_of(pw_php *php, pw_php_value unknown);
/* A string with all of the markup in any value, or NULL. */
pw_php_value pw_php_parts(pw_php *php, pw_php_value value);

/* string.c. These take strings. Joining keeps `left` as the start of the result. */
pw_php_value pw_php_extend(pw_php *php, pw_php_value left, pw_php_value right);
pw_php_value pw_php_pair(pw_php *php, pw_php_value left, pw_php_value right);
pw_page_node *pw_php_group(pw_php *php, pw_page_kind kind, pw_php_value body, uint32_t first_local);
/* What was joined to `start` to make `string`, or NULL if it was not made so. */
pw_php_value pw_php_suffix(pw_php *php, pw_php_value string, pw_php_value start);
/* The longest string from which both were made by joining, or NULL. */
pw_php_value pw_php_common_start(pw_php_value a, pw_php_value b);
/* Of a constant string's bytes alone. */
uint64_t pw_php_text_hash(pw_php *php, pw_php_value string);
/* For people, with * for each unknown part. It lasts for the entry point. */
const char *pw_php_pattern(pw_php *php, pw_php_value value);

/* clue.c: what is known of a string, for trying many names against it. */
typedef struct pw_php_clue {
  uint32_t known; /* bytes */
  uint32_t size;
  int16_t pattern[200]; /* bytes, with -1 for any number of others */
} pw_php_clue;
void pw_php_find_clue(pw_php_value string, pw_php_clue *clue);
/* False if the string surely is not `text`. */
bool pw_php_clue_fits(const pw_php_clue *clue, pw_php_text text);

/* choice.c */
/* A choice as it stands, with nothing merged. */
pw_php_value pw_php_fork(pw_php *php, pw_php_condition condition, pw_php_value then,
                         pw_php_value otherwise);
/* Whether it is a variable that only a missing file may have set. */
bool pw_php_is_foreign(pw_php_value value);
/* Either may be NULL for nothing. */
pw_php_value pw_php_one_of(pw_php *php, pw_php_value a, pw_php_value b);
/* The value with what the path has decided at its top taken out. */
pw_php_value pw_php_refine_slowly(pw_php *php, pw_php_value value);
static inline pw_php_value pw_php_refine(pw_php *php, pw_php_value value) {
  bool is_plain = value->kind != PW_PAGE_CHOICE && value->kind != PW_PAGE_UNKNOWN;
  return is_plain ? value : pw_php_refine_slowly(php, value);
}
/* A wide choice with its unknowns made one, before work is done for each alternative. */
pw_php_value pw_php_simplify(pw_php *php, pw_php_value value);
pw_php_value pw_php_replace_absent(pw_php *php, pw_php_value value, pw_php_value instead);
static inline pw_php_value pw_php_defined(pw_php *php, pw_php_value value) {
  return value->types & PW_TYPE_ABSENT ? pw_php_replace_absent(php, value, pw_php_null) : value;
}

/* condition.c. These three ignore what the path has assumed. */
pw_php_condition pw_php_negate(pw_php *php, pw_php_condition condition);
pw_php_condition pw_php_conjoin(pw_php *php, pw_php_condition left, pw_php_condition right);
pw_php_condition pw_php_disjoin(pw_php *php, pw_php_condition left, pw_php_condition right);
pw_php_condition pw_php_select(pw_php *php, pw_php_condition test, pw_php_condition then,
                               pw_php_condition otherwise);
pw_php_condition pw_php_new_condition(pw_php *php);
pw_php_condition pw_php_chance(pw_php *php);
pw_php_condition pw_php_atom(pw_php *php, pw_page_test test, pw_php_value value,
                             pw_php_value operand, unsigned types);
/* pw_php_always, pw_php_never, or the condition itself. */
pw_php_condition pw_php_decide(pw_php *php, pw_php_condition condition);
/* In flow.c: that the innermost loop's round comes this way. */
pw_php_condition pw_php_round_guard(pw_php *php);
void pw_php_assume(pw_php *php, pw_php_condition condition, bool truth);
/* The types that the path leaves a value that is not a choice, and the constant if it leaves one.
 */
unsigned pw_php_types_now(pw_php *php, pw_php_value value, pw_php_value *known);

/* Whether the atom, where it holds, makes its subject the constant that is its operand. */
bool pw_php_names_constant(pw_php *php, pw_php_condition atom);
/* An assumed disjunction with such atoms for this unknown, or pw_php_always. */
pw_php_condition pw_php_allow_list(pw_php *php, pw_php_value unknown);

/* allowed.c: the value, with each unknown that can only be one of a few constants replaced by
 * those. */
pw_php_value pw_php_allowed(pw_php *php, pw_php_value value);

/* compare.c: of constants. The order is 2 where there is none. */
bool pw_php_constant_truth(pw_php *php, pw_php_value value);
bool pw_php_constants_identical(pw_php *php, pw_php_value a, pw_php_value b);
int pw_php_constant_order(pw_php *php, pw_php_value a, pw_php_value b);

/* convert.c: the number that a constant scalar is in arithmetic. */
pw_php_value pw_php_to_number(pw_php *php, pw_php_value value);
static inline double pw_php_real(pw_php_value number) {
  return number->kind == PW_PAGE_FLOAT ? number->real : (double)number->integer;
}
/* arithmetic.c: ++ and --. */
pw_php_value pw_php_step(pw_php *php, pw_php_value value, pw_php_op op);

/* widen.c */
/* A table of objects, such as one of hooks, is not widened where there are few entry points. */
static inline bool pw_php_is_kept_table(const pw_php *php, pw_php_value value) {
  return value->flags & PW_PAGE_OBJECTS && value->types & PW_TYPE_ARRAY &&
         php->world->effort < 10 * php->leeway;
}
/* A value that a loop puts in an array, marked with the tests that its round has passed. */
pw_php_value pw_php_collected(pw_php *php, pw_php_value value);
pw_php_value pw_php_blur(pw_php *php, pw_php_value value);
pw_php_value pw_php_focus_slowly(pw_php *php, pw_php_value value);
static inline pw_php_value pw_php_focus(pw_php *php, pw_php_value value) {
  return value->flags & PW_PAGE_PLURAL ? pw_php_focus_slowly(php, value) : value;
}
/* A closed value that covers both. It has the hash of `old`, which is closed or NULL, if that
 * covered `added` already. It holds at most `room` strings before they become one unknown, and so
 * any chain of these ends. */
pw_php_value pw_php_cover(pw_php *php, pw_php_value old, pw_php_value added, unsigned room);

#endif
