/* All that a built-in function may use of the interpreter. machine/library.h says how one is
 * written. */
#ifndef PW_LANG_PHP_RUN_NATIVE_H
#define PW_LANG_PHP_RUN_NATIVE_H

#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/call/callback.h"
#include "lang/php/eval/call/operator.h"
#include "lang/php/eval/call/throw.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/library.h"
#include "lang/php/precision/limits.h"
#include "lang/php/state/catch.h"
#include "lang/php/state/files.h"
#include "lang/php/state/request.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/lost.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

/* One pointer for each worker, at first NULL. It outlives entry points, so it must hold no value.
 */
static inline void **pw_php_library_state(pw_php *php) { return &php->library_state; }
static inline pw_php_program *pw_php_program_of(const pw_php *php) { return php->program; }
static inline const pw_budget *pw_php_budget_of(const pw_php *php) { return php->limits.budget; }

#endif
