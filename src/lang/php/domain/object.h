/* Objects on the abstract heap. An object normally stands for one, and takes strong updates.
 * Objects that widening or a wide choice has merged become one weak object, as in an
 * allocation-site abstraction. */
#ifndef PW_LANG_PHP_DOMAIN_OBJECT_H
#define PW_LANG_PHP_DOMAIN_OBJECT_H

#include "lang/php/machine/cell.h"
#include "lang/php/machine/function.h"

#include <assert.h>

/* A closure, or a generator that has not run. */
typedef struct pw_php_closure {
  pw_php_callee callee;
  pw_php_value callback; /* instead, if it was made from one */
  pw_php_arguments arguments;
  bool is_generator;
} pw_php_closure;

typedef struct pw_php_object {
  pw_php_class *class;
  uint64_t site; /* where it was made */
  uint32_t born, number;
  uint32_t made_at_depth; /* of frames; lowered as they return */
  bool is_weak;           /* it stands for many objects, and all its cells are weak */
  bool is_abandoned;      /* it is a twin, and the only path that had it has ended the page */
  const pw_php_closure *closure;
  pw_php_variable *extras; /* properties that are not declared, the latest first */
  pw_php_cell rest;        /* what was stored under unknown names */
  pw_php_cell fields[];
} pw_php_object;

static inline pw_php_object *pw_php_object_of(pw_php_value value) {
  assert(value->kind == PW_PAGE_OBJECT);
  return value->pointer;
}

/* Visits each value that a closure holds. Some may be NULL. */
void pw_php_visit_closure(const pw_php_closure *closure,
                          void (*visit)(void *context, pw_php_value value), void *context);
/* An instance of a linked class, with every property absent. */
pw_php_value pw_php_allocate_object(pw_php *php, pw_php_class *class);
/* Adds the property, as absent, if the object lacks it. */
pw_php_cell *pw_php_property_cell(pw_php *php, pw_php_object *object, const pw_php_symbol *name);
/* A shallow copy, for which __clone is not run. */
pw_php_value pw_php_copy_object(pw_php *php, pw_php_object *old);
/* From now on it stands for many objects, and all its cells are weak. */
void pw_php_weaken_object(pw_php *php, pw_php_value value);
/* The one instance of a linked class of which nothing is known. */
pw_php_value pw_php_unknown_instance(pw_php *php, pw_php_class *class);
/* Makes `old` stand for `added` too, if both are objects that were made at one place. */
bool pw_php_absorb_object(pw_php *php, pw_php_value old, pw_php_value added);
/* One object that stands for two of a class, and leaves them as they are. NULL if there is none. */
pw_php_value pw_php_merge_objects(pw_php *php, pw_php_value a, pw_php_value b);
/* The same for two references. Those to named variables stay apart. */
pw_php_value pw_php_merge_aliases(pw_php *php, pw_php_value a, pw_php_value b);
/* Its properties, as a cast names them; without `with_hidden`, those that the running method can
 * see. */
pw_php_value pw_php_object_to_array(pw_php *php, pw_php_value value, bool with_hidden);

#endif
