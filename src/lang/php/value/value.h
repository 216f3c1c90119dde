/* Values. Each is an immutable node of the page model: a constant, an array, an object, an unknown,
 * a choice between values, or a rope of strings. `types` says what it may be, and PW_PAGE_VARIES
 * whether it is one constant.
 *
 * A value is closed if `newest` is 0. It then depends on nothing but the request and the
 * deployment, and its hash identifies it. Nothing in this folder looks at the path or at a cell. */
#ifndef PW_LANG_PHP_VALUE_VALUE_H
#define PW_LANG_PHP_VALUE_VALUE_H

#include "lang/php/machine/machine.h"

enum {
  PW_PHP_SYMBOLIC = 1 << 7, /* a node's flag: it is more than a choice among constants */
  PW_PHP_MAX_ALTERNATIVES = 32,
  PW_PHP_FALSY = PW_TYPE_NOTHING | PW_TYPE_FALSE
};

/* pw_php_absent is an undefined variable or a missing entry. */
extern const pw_php_value pw_php_absent, pw_php_null, pw_php_false, pw_php_true,
    pw_php_empty_string;
/* pw_php_maybe is free each time that it is met. */
extern const pw_php_condition pw_php_always, pw_php_never, pw_php_maybe;

/* An array of constants is a constant; an object is not. */
static inline bool pw_php_is_constant(pw_php_value value) {
  return !(value->flags & (PW_PAGE_VARIES | PW_PAGE_OBJECTS));
}
/* Whether it surely has one of the types. */
static inline bool pw_php_is(pw_php_value value, unsigned types) {
  return !(value->types & ~types);
}
/* Whether it is one constant string. */
static inline bool pw_php_is_text(pw_php_value value) {
  return value->types == PW_TYPE_STRING && !(value->flags & PW_PAGE_VARIES);
}
/* Whether it is a choice with few enough alternatives to go through them. */
static inline bool pw_php_is_split(pw_php_value value) {
  return value->kind == PW_PAGE_CHOICE &&
         (value->types != PW_TYPE_STRING || value->choice.leaves <= PW_PHP_MAX_ALTERNATIVES);
}
/* Whether the two are surely the same value. */
static inline bool pw_php_same(pw_php_value a, pw_php_value b) {
  return a == b || (a->hash == b->hash && !a->newest && !b->newest);
}
/* Of two that are the same. A widened unknown gains markup without a new hash, so it is the later.
 */
static inline pw_php_value pw_php_richer(pw_php_value a, pw_php_value b) {
  return b->flags & PW_PAGE_MARKUP && b->id > a->id ? b : a;
}

/* A number that is equal for values that are the same. */
static inline uint64_t pw_php_identity(pw_php_value value) {
  return value->newest ? value->id : value->hash;
}
/* Its id if that is its identity, or else 0. */
static inline uint32_t pw_php_open_id(pw_php_value value) { return value->newest ? value->id : 0; }

/* Whether a string prints something on a way that does not end the page. */
static inline bool pw_php_prints_and_goes_on(pw_php_value string) {
  return string->flags & PW_PAGE_EXITS ? string->prints_otherwise : string->flags & PW_PAGE_PRINTS;
}

static inline pw_php_value pw_php_bool(bool truth) { return truth ? pw_php_true : pw_php_false; }
/* Of an INTEGER or a FLOAT. */
static inline double pw_php_real(pw_php_value number) {
  return number->kind == PW_PAGE_FLOAT ? number->real : (double)number->integer;
}

/* The size of a node that has this member of the union. */
#define PW_PHP_NODE_SIZE(member) (offsetof(pw_page_node, member) + sizeof((pw_page_node){0}.member))

/* The caller fills in its hash and its member. */
static inline pw_page_node *pw_php_new_node(pw_php *php, pw_page_kind kind, unsigned types,
                                            size_t size) {
  pw_page_node *node = pw_php_region_take(&php->memory.values, size);
  node->kind = (uint8_t)kind;
  node->flags = 0;
  node->types = (uint16_t)types;
  node->id = php->world->clock.next_id++;
  node->always_exits = node->prints_otherwise = false;
  node->newest = node->size = 0;
  return node;
}

/* These two make a constant in memory that the caller has. */
void pw_php_fill_int(pw_page_node *node, int64_t integer);
void pw_php_fill_text(pw_page_node *node, pw_php_text text, uint32_t file, uint32_t literal);
pw_php_value pw_php_int(pw_php *php, int64_t integer);
pw_php_value pw_php_float(pw_php *php, double real);
/* An OBJECT, ALIAS or DECLARATION. */
pw_php_value pw_php_handle(pw_php *php, pw_page_kind kind, void *pointer);
/* Once for each worker. */
void pw_php_make_small_integers(pw_php *php);
/* A copy to change, with a new id, of a node that is not a constant scalar or a PRINT. */
pw_page_node *pw_php_copy_node(pw_php *php, pw_php_value value);
/* A choice as it stands. pw_php_choice also merges and simplifies. */
pw_php_value pw_php_choice_node(pw_php *php, pw_php_condition condition, pw_php_value then,
                                pw_php_value otherwise);

#endif
