#include "lang/php/state/catch.h"

#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/convert.h"
#include "lang/php/machine/frame.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/unit.h"
#include "lang/php/state/join.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/unknown.h"

bool pw_php_jump_to_catch(pw_php *php, pw_php_value exception) {
  for (uint32_t i = php->joins.count; php->joins.catchers && i--;) {
    if (php->joins.items[i].kind != PW_PHP_JOIN_CATCH) continue;
    if (php->joins.items[i].opened < php->memo.began) pw_php_forbid_memos(php);
    php->world->counts.caught_throws++;
    pw_php_jump(php, &php->joins.items[i], exception);
    return true;
  }
  return false;
}

/* A library catches every error, to wrap it or to draw a page for it. Once calls have been skipped,
 * most errors that only may happen come from that, and are not worth those pages. */
static bool is_heeded(const pw_php *php, const pw_php_join_point *join) {
  return join->kind == PW_PHP_JOIN_CATCH &&
         !(join->frame->unit->is_library && php->world->counts.skipped_calls);
}

const pw_php_join_point *pw_php_error_catcher(const pw_php *php) {
  for (uint32_t i = php->joins.count; php->joins.catchers && i--;)
    if (is_heeded(php, &php->joins.items[i]) && php->joins.items[i].node)
      return &php->joins.items[i];
  return NULL;
}

bool pw_php_is_in_own_try(const pw_php *php) {
  for (uint32_t i = php->joins.count; php->joins.catchers && i--;)
    if (php->joins.items[i].kind == PW_PHP_JOIN_CATCH)
      return php->joins.items[i].frame == php->frame;
  return false;
}

void pw_php_may_throw(pw_php *php, pw_php_value like) {
  if (!php->joins.catchers || !pw_php_alive(php)) return;
  const pw_php_join_point *catcher = pw_php_innermost_join(php);
  while (catcher > php->joins.items && !is_heeded(php, catcher)) catcher--;
  /* Once one exception has arrived, another from a deeper call adds little, and would keep that
   * call from being memoized. */
  if (!is_heeded(php, catcher) || (catcher->arrivals.count && catcher->frame != php->frame)) return;
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, pw_php_chance(php))) {
    pw_php_jump_to_catch(php,
                         pw_php_derive(php, "an exception from", &like, 1, PW_TYPE_OBJECT, NULL));
    pw_php_leave_side(php, branch, NULL);
  }
  pw_php_close_join(php, branch, NULL);
}

static pw_php_value part_of(pw_php *php, pw_php_value stack, void *field) {
  return pw_php_defined(php, pw_php_array_get(php, pw_php_to_array(php, stack), field));
}

pw_php_value pw_php_hook_part(pw_php *php, pw_php_value stack, pw_php_hook_field field) {
  return pw_php_map_choice(php, stack, part_of, (void *)pw_php_int(php, field));
}
