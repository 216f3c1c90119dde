/* Destructors. Objects have no reference counts here. Instead, while any object awaits its
 * destructor, each statement and call ends with a short reachability search for it.
 *
 * An expression that is half evaluated may hold an object too, so a call looks only for those that
 * were made within it. Once the heap is too large to search, or the page has run long, only objects
 * that local variables alone have held end in time. The others wait for the end of the page. */
#ifndef PW_LANG_PHP_EVAL_CALL_DESTRUCTOR_H
#define PW_LANG_PHP_EVAL_CALL_DESTRUCTOR_H

#include "lang/php/machine/machine.h"
#include "lang/php/value/entries.h"

/* For each new object: these come before its constructor, and after it. */
void pw_php_watch_object(pw_php *php, pw_php_value value);
void pw_php_await_destructor(pw_php *php, pw_php_value value);
void pw_php_release_slowly(pw_php *php, pw_php_value result);
/* At the end of the page. */
void pw_php_destroy_all(pw_php *php);

/* Runs the destructors of objects that nothing holds any more. `result` is that of a call which has
 * just ended, or NULL after a statement. */
static inline void pw_php_release(pw_php *php, pw_php_value result) {
  if (php->world->heap.pending_destructors.value != pw_php_empty_array)
    pw_php_release_slowly(php, result);
}

#endif
