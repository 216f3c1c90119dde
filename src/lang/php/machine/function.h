/* Functions, and what a call of one is made of. */
#ifndef PW_LANG_PHP_MACHINE_FUNCTION_H
#define PW_LANG_PHP_MACHINE_FUNCTION_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* A function, method or closure as one entry point knows it. */
struct pw_php_function {
  const pw_php_ast *node;
  pw_php_unit *unit;
  uint8_t *covered; /* as in a frame */
  pw_php_class *class;
  pw_php_value handle;            /* its DECLARATION */
  pw_php_activation *active;      /* its innermost running call, or NULL */
  struct pw_php_history *history; /* NULL until it is needed; see summary/summary.h */
  bool is_compiler;               /* it is a library's, and has generated code */
  bool has_lost_its_way;          /* as a compiler, so it is none from then on */
  bool knows_references,
      keeps_references; /* whether a reference passed to it may outlive the call */
};

/* A function with all that it is bound to. */
typedef struct pw_php_callee {
  pw_php_function *function;
  pw_php_value self;
  pw_php_class *class, *called_class;
  const pw_php_value *captured; /* of a closure */
} pw_php_callee;

typedef struct pw_php_arguments {
  pw_php_value *values;       /* one from an array may be an alias, or be absent on some paths */
  const pw_php_ast **sources; /* the expressions, where known; or NULL */
  const char **names;         /* of those that are named; or NULL */
  uint32_t count;
  pw_php_value more;      /* any number of these follow, or NULL */
  const pw_php_ast *site; /* the call in the source, or NULL if PHP itself makes it */
} pw_php_arguments;

#endif
