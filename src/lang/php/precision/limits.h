/* The hard limits of an entry point: effort, memory, stack and the run's budget. Once one is passed
 * the entry point is cut, and the rest of its page is one unknown. */
#ifndef PW_LANG_PHP_PRECISION_LIMITS_H
#define PW_LANG_PHP_PRECISION_LIMITS_H

#include "lang/php/machine/machine.h"

/* The stack that a thread needs to run an entry point. */
#define PW_PHP_STACK ((size_t)256 << 20)

/* For work that is slow but takes few steps. If no time is left, the entry point is cut. */
bool pw_php_has_time(pw_php *php);
/* Unknown settings can blur a template's compiler, or whatever else generates code. Such an entry
 * point is run once more with the application's defaults: a missing file then sets nothing. This
 * says whether the run so far calls for that. If so it is cut once it has used its share. */
bool pw_php_needs_defaults(const pw_php *php);

/* Whether the entry point is so near a limit that a call this deep must be skipped. The nearer, the
 * shallower that is, so that a page which has strayed comes back to its own code before it is cut.
 */
bool pw_php_is_too_deep(const pw_php *php);

/* Checks the limits, and reviews the precision. */
void pw_php_poll(pw_php *php);

/* Counts one step of work that may be vast, such as a walk over arrays that share parts. False once
 * the entry point is cut, after which any result will do. */
static inline bool pw_php_tick(pw_php *php) {
  pw_php_spend(php, 1);
  if (pw_php_effort(php) >= php->limits.next_poll) pw_php_poll(php);
  return !php->limits.is_cut;
}

#endif
