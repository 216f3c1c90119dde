/* The errors of using a class and its members: visibility, missing members, and typed and readonly
 * properties. */
#ifndef PW_LANG_PHP_EVAL_CHECK_MEMBER_H
#define PW_LANG_PHP_EVAL_CHECK_MEMBER_H

#include "lang/php/machine/class.h"
#include "lang/php/machine/machine.h"

/* The TYPE of a declared property, or NULL. */
static inline const pw_php_ast *pw_php_property_type(const pw_php_member *property) {
  return property->node->children[property->node->kind == PW_PHP_AST_PARAMETER ? 2 : 1];
}
/* Whether all its members are known: it inherits nothing from a prelude or from an unknown class.
 */
bool pw_php_is_all_known(const pw_php_class *class);

/* Raises the Error for a member that the running code may not use. `class` is the one asked. */
void pw_php_check_access(pw_php *php, const pw_php_class *class, const pw_php_member *member);
/* Raises the Error for a typed property that is read and has no value. */
void pw_php_check_initialized(pw_php *php, const pw_php_member *property, pw_php_value value);
/* Raises the Error for a change to a readonly property that holds `old`. */
void pw_php_check_writable(pw_php *php, const pw_php_class *class, const pw_php_member *property,
                           pw_php_value old, bool is_unset);
/* The value as the property's type converts it, after any TypeError. */
pw_php_value pw_php_typed_value(pw_php *php, const pw_php_member *property, pw_php_value value);
/* The same for a value that is assigned through a reference to the property. */
pw_php_value pw_php_typed_referent(pw_php *php, const pw_php_member *property, pw_php_value value);
/* Raises the TypeError for a write under a key to a property that is null, and can be no array. */
void pw_php_check_new_array(pw_php *php, const pw_php_member *property);
/* Raises what PHP does when an object gets a property that its class does not declare. */
void pw_php_check_dynamic(pw_php *php, const pw_php_class *class, const pw_php_symbol *name);
/* Raises the Error for a class that can have no instances. */
void pw_php_check_instantiable(pw_php *php, const pw_php_class *class);

#endif
