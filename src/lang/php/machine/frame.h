/* Frames: the scopes of running functions and files. Each lives on the C stack of whatever runs it.
 */
#ifndef PW_LANG_PHP_MACHINE_FRAME_H
#define PW_LANG_PHP_MACHINE_FRAME_H

#include "lang/php/machine/cell.h"
#include "lang/php/syntax/ast.h"

typedef struct pw_php_frame {
  struct pw_php_frame *caller;
  pw_php_unit *unit;
  uint8_t *covered; /* by node: whether this entry point has run it */
  pw_php_join_point *returns;

  /* The frame whose variables it uses: itself, or for a file its includer's. NULL is global. */
  struct pw_php_frame *owner;
  const pw_php_scope *scope;
  pw_php_cell *locals;     /* of a function, by slot; NULL in a file */
  pw_php_cell **bound;     /* of a file, by slot; each is found on first use */
  pw_php_variable *extras; /* variables that the function's own text does not name */
  pw_php_cell *unnamed;    /* what was stored in variables whose names are unknown */
  uint32_t born;

  pw_php_function *function;
  pw_php_class *class, *called_class;
  pw_php_value self;
  const pw_php_value *captured; /* by the running closure, or NULL */
  const pw_php_value *arguments;
  uint32_t argument_count;
  pw_php_value more_arguments; /* any number of these follow, or NULL */
  pw_php_consumer *consumer;   /* of a generator's yields */
  pw_php_activation *activation;
} pw_php_frame;

#endif
