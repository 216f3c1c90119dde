/* Recognising a dispatch: a look-up or a search in which the request picks one entry of a table of
 * routes. A route is whatever leads to code, or has the path of a URL as its key. */
#ifndef PW_LANG_PHP_EVAL_EXPRESSION_ROUTE_H
#define PW_LANG_PHP_EVAL_EXPRESSION_ROUTE_H

#include "lang/php/domain/array.h"
#include "lang/php/machine/machine.h"

/* Whether base[key] may be one, for any base. */
bool pw_php_may_be_routes(pw_php *php, pw_php_value base, pw_php_value key);
/* array[key], for a key that varies. NULL unless it is a dispatch. */
pw_php_value pw_php_look_up_route(pw_php *php, pw_php_value array, pw_php_value key);
/* What a look-up has found, or just the route that this key has picked if that is a part of it. */
pw_php_value pw_php_keep_to_route(pw_php *php, pw_php_value key, pw_php_value found);
/* After an iteration over an entry, which began at this epoch and forked. It is a dispatch if a
 * test of the request has left the loop with that entry. */
void pw_php_search_routes(pw_php *php, pw_php_value array, const pw_php_entry *entry,
                          uint32_t since);

#endif
