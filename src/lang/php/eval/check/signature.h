/* Calls of built-in functions against their parameters, which runtime/php/signatures.php lists. */
#ifndef PW_LANG_PHP_EVAL_CHECK_SIGNATURE_H
#define PW_LANG_PHP_EVAL_CHECK_SIGNATURE_H

#include "lang/php/machine/function.h"
#include "lang/php/machine/machine.h"

/* That file, without its opening tag. */
extern const char pw_php_signatures[];

/* The PARAMETER nodes of a built-in function, or NULL if they are not listed. */
const pw_php_ast *pw_php_parameters_of(pw_php *php, pw_php_symbol *name);
/* Raises what PHP does for these arguments. Returns them with the named ones in their places and
 * known scalars converted, which may take `copy`. */
const pw_php_arguments *pw_php_check_arguments(pw_php *php, pw_php_symbol *name,
                                               const pw_php_arguments *arguments,
                                               pw_php_arguments *copy);

#endif
