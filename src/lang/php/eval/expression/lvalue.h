/* Lvalues: finding what an expression assigns to, and changing it through choices, references and
 * nested arrays. */
#ifndef PW_LANG_PHP_EVAL_EXPRESSION_LVALUE_H
#define PW_LANG_PHP_EVAL_EXPRESSION_LVALUE_H

#include "lang/php/machine/class.h"
#include "lang/php/state/reference.h"

enum { PW_PHP_MAX_KEYS = 12 };

/* Something that can be assigned to, with all its parts evaluated. */
typedef struct pw_php_lvalue {
  pw_php_cell *cell;
  pw_php_value holder; /* instead: aliases to write through, or with a name an object */
  pw_php_name name;
  const pw_php_member *property;      /* if the cell is that of a typed static one; or NULL */
  pw_php_value keys[PW_PHP_MAX_KEYS]; /* NULL for [] */
  uint32_t key_count;
} pw_php_lvalue;

typedef enum pw_php_change_kind {
  PW_PHP_CHANGE_ASSIGN,
  PW_PHP_CHANGE_APPEND, /* an assignment by .= */
  PW_PHP_CHANGE_BIND,   /* replaces an alias rather than writing through it; absent unsets */
  PW_PHP_CHANGE_SHARE   /* makes it an alias, and leaves that in `value` */
} pw_php_change_kind;

/* What is done to the entry under `keys`. */
typedef struct pw_php_change {
  pw_php_change_kind kind;
  pw_php_value value;
  const pw_php_value *keys;
  uint32_t key_count;
  bool is_merged;   /* it has met a choice, whose alternatives have no paths of their own */
  pw_php_home home; /* the innermost cell on the way to it */
} pw_php_change;

/* Evaluates its holder and its keys. */
void pw_php_find_lvalue(pw_php *php, const pw_php_ast *node, pw_php_lvalue *lvalue);
/* With the warnings of a read, for the ASSIGN or STEP that the lvalue is the target of. */
pw_php_value pw_php_read_to_update(pw_php *php, const pw_php_lvalue *lvalue,
                                   const pw_php_ast *update);
pw_php_value pw_php_read_lvalue(pw_php *php, const pw_php_lvalue *lvalue);
/* Returns the value that was assigned, or the alias. */
pw_php_value pw_php_change_lvalue(pw_php *php, const pw_php_lvalue *lvalue, pw_php_change_kind kind,
                                  pw_php_value value);
/* What `old` becomes under the keys from `at` on. Writes through aliases happen only where `when`
 * holds. */
pw_php_value pw_php_changed(pw_php *php, pw_php_value old, pw_php_change *change, uint32_t at,
                            pw_php_condition when);
/* The same for the value in a cell, which is written. */
void pw_php_change_cell(pw_php *php, pw_php_cell *cell, pw_php_change *change, uint32_t at,
                        pw_php_condition when);

#endif
