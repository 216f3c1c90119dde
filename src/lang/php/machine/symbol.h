/* Symbols: interned names, which last as long as the worker. */
#ifndef PW_LANG_PHP_MACHINE_SYMBOL_H
#define PW_LANG_PHP_MACHINE_SYMBOL_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

struct pw_php_symbol {
  const char *name;
  uint32_t size;
  uint64_t hash;
  const pw_php_builtin *builtin; /* or NULL; valid once `knows_builtin` */
  bool knows_builtin;
  bool is_intrinsic; /* the built-in is the interpreter's, and not the library's */
  bool is_superglobal;
  bool was_called_back;                               /* as a built-in, which has its note */
  const pw_php_ast *prelude_function, *prelude_class; /* built-ins that are written in PHP */
  pw_php_unit *prelude;
  pw_php_unit *signature; /* of a built-in function, or NULL; valid once `knows_signature` */
  bool knows_signature;
};

pw_php_symbol *pw_php_intern(pw_php *php, const char *name, size_t size);
pw_php_symbol *pw_php_symbol_of(pw_php *php, const char *name);
/* In lower case and without a leading backslash, as for functions, classes and methods. */
pw_php_symbol *pw_php_intern_folded(pw_php *php, const char *name, size_t size);
/* The symbol for the `text` of a node in the current frame's unit. */
pw_php_symbol *pw_php_site_symbol(pw_php *php, const pw_php_ast *node, bool is_folded);

#endif
