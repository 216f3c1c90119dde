/* Going through arrays, objects, iterators and generators. */
#ifndef PW_LANG_PHP_EVAL_EXPRESSION_TRAVERSE_H
#define PW_LANG_PHP_EVAL_EXPRESSION_TRAVERSE_H

#include "lang/php/machine/frame.h"

/* What takes the entries of a traversal, or a generator's yields. */
struct pw_php_consumer {
  void (*take)(pw_php *php, pw_php_value key, pw_php_value value, void *context);
  void *context;
  pw_php_frame *frame; /* in which `take` runs */
  bool ignores_keys;   /* so an iterator is not asked for them */
  pw_php_cell *next_key;
  pw_php_value result; /* of the generator */
  /* Instead, for a generator that is stepped by hand: */
  pw_php_value generator, sent;
  const pw_php_ast *resumed; /* the yield that gives `sent` or throws it, until it has */
  bool is_thrown;
  bool is_seeking; /* statements are passed over on the way to that yield */
};

/* Gives each entry of anything iterable to the consumer. */
void pw_php_traverse(pw_php *php, pw_php_value value, pw_php_consumer *consumer);
/* Gives it one entry. */
void pw_php_give(pw_php *php, pw_php_consumer *consumer, pw_php_value key, pw_php_value value);

#endif
