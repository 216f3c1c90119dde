/* The types that all parts of the interpreter pass around. Each is defined where it belongs. */
#ifndef PW_LANG_PHP_MACHINE_TYPES_H
#define PW_LANG_PHP_MACHINE_TYPES_H

#include "page/model.h"

#include <stddef.h>

/* One worker's interpreter. See machine.h. */
typedef struct pw_php pw_php;
/* Immutable, and never freed by their users. See value/value.h and value/condition.h. */
typedef const pw_page_node *pw_php_value;
typedef const pw_page_condition *pw_php_condition;

typedef struct pw_php_symbol pw_php_symbol;
typedef struct pw_php_unit pw_php_unit;
typedef struct pw_php_class pw_php_class;
typedef struct pw_php_function pw_php_function;
typedef struct pw_php_join_point pw_php_join_point;
typedef struct pw_php_builtin pw_php_builtin;
typedef struct pw_php_library pw_php_library;
typedef struct pw_php_activation pw_php_activation;
typedef struct pw_php_consumer pw_php_consumer;

/* A function that is applied to the parts or the alternatives of a value. */
typedef pw_php_value pw_php_mapper(pw_php *php, pw_php_value leaf, void *context);

#endif
