/* Linking: working out the members of a class from its parent, interfaces and traits, when it is
 * first used. */
#ifndef PW_LANG_PHP_EVAL_CLASS_LINK_H
#define PW_LANG_PHP_EVAL_CLASS_LINK_H

#include "lang/php/machine/class.h"

/* Loads the class's supertypes, and works out its members. False while one of those is still being
 * autoloaded: as in PHP, the class does not exist until then, so it has no members or instances. */
bool pw_php_link(pw_php *php, pw_php_class *class);
/* These three link the class first. NULL or false if there is no such member or ancestor. */
pw_php_member *pw_php_member_of(pw_php *php, pw_php_class *class, pw_php_member_kind kind,
                                const pw_php_symbol *name);
pw_php_member *pw_php_method_named(pw_php *php, pw_php_class *class, const char *folded);
bool pw_php_derives(pw_php *php, pw_php_class *class, const char *folded);
/* Whether an OBJECT has this method from a prelude, or from a class that is not known. */
bool pw_php_has_builtin_method(pw_php *php, pw_php_value object, const char *folded);

#endif
