/* Making objects without running their constructors, and testing their classes. */
#ifndef PW_LANG_PHP_EVAL_CLASS_INSTANCE_H
#define PW_LANG_PHP_EVAL_CLASS_INSTANCE_H

#include "lang/php/domain/object.h"
#include "lang/php/machine/class.h"

/* The cell of a constant, a static property or a field's default. Its initializer runs on first
 * use. */
pw_php_cell *pw_php_member_cell(pw_php *php, pw_php_member *member);
/* `class_name` is a string or a DECLARATION. */
pw_php_condition pw_php_instance_of(pw_php *php, pw_php_value value, pw_php_value class_name);
/* With the default values of its properties. The class must be one that can be linked. */
pw_php_value pw_php_new_object(pw_php *php, pw_php_class *class);
/* `class_name` is "closure" or "generator". */
pw_php_value pw_php_new_closure(pw_php *php, const char *class_name, pw_php_closure closure);
/* A stdClass with an array's entries. pw_php_to_array gives any object's properties. */
pw_php_value pw_php_to_object(pw_php *php, pw_php_value value);

#endif
