/* Registries: large tables of objects by name, such as an application's hooks.
 *
 * A name that is partly unknown, such as "save_$type", fits many entries, and all that is stored
 * under such names would be one object. Every hook would then lead to every other. So in degraded
 * mode an object is stored under the known parts of its name, its pattern. A look-up by a pattern
 * finds the like patterns, and the entries that fit it and that no call spells out. */
#ifndef PW_LANG_PHP_DOMAIN_REGISTRY_H
#define PW_LANG_PHP_DOMAIN_REGISTRY_H

#include "lang/php/value/entries.h"

/* Whether the value is one, or a choice with one. It is never given up for an unknown, since every
 * hook would be lost with it. */
bool pw_php_holds_registry(pw_php_value value);
/* For a key that varies. Both are NULL unless the array is a registry and the key has a pattern. */
pw_php_value pw_php_registry_find(pw_php *php, pw_php_value array, pw_php_value key);
pw_php_value pw_php_registry_store(pw_php *php, pw_php_value array, pw_php_value key,
                                   pw_php_value value);

#endif
