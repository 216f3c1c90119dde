#include "lang/php/precision/limits.h"

#include "base/tunables.h"
#include "lang/php/precision/precision.h"

/* Of the limit of memory or that of effort, whichever is nearer. */
static uint64_t percent_used(const pw_php *php) {
  size_t memory = (size_t)(php->memory.values.next - php->memory.frozen) +
                  (size_t)(php->memory.state.next - php->memory.state.start);
  uint64_t effort = pw_php_charged_effort(php) - php->limits.start_charged;
  return PW_MAX(100 * memory / ((PW_TUNED(php_max_memory) << 20) * (php->is_named ? 2 : 1)),
                100 * effort / PW_TUNED(php_max_effort));
}

static bool is_out_of_stack(const pw_php *php) {
  return (size_t)(php->limits.stack_base - (const char *)__builtin_frame_address(0)) >
         PW_PHP_STACK / 2;
}

bool pw_php_has_time(pw_php *php) {
  if (pw_budget_left(php->limits.budget) > 0) return true;
  php->limits.is_cut = true;
  return false;
}

bool pw_php_needs_defaults(const pw_php *php) {
  const pw_php_counts *counts = &php->world->counts;
  return PW_TUNED(php_default_settings) && counts->library_templates && counts->unknown_code &&
         counts->missing_files;
}

bool pw_php_is_too_deep(const pw_php *php) {
  return php->limits.deepest && php->stack.depth >= php->limits.deepest && !pw_php_is_concrete(php);
}

void pw_php_poll(pw_php *php) {
  uint64_t effort = pw_php_effort(php), prescan = PW_TUNED(php_prescan_effort);
  php->limits.next_poll = effort + (php->early_includes ? prescan : PW_TUNED(php_poll_interval));
  if (php->early_includes && effort >= prescan) php->limits.is_cut = true;
  if (!php->limits.is_cut) {
    php->memory.values.limit = php->memory.values.next + (PW_TUNED(php_max_step_memory) << 20);
    php->memory.state.limit = php->memory.state.next + (PW_TUNED(php_max_step_memory) << 20);
  }
  pw_php_review_precision(php);
  if (pw_php_needs_defaults(php) && pw_php_may_approximate(php, PW_PHP_WEAK_COUNTERS))
    php->limits.is_cut = true;
  uint64_t used = PW_MIN(percent_used(php), 100), crowded = PW_TUNED(php_crowded_share);
  php->limits.deepest =
      used > crowded ? 1 + (uint32_t)(PW_TUNED(php_crowded_depth) * (100 - used) / (100 - crowded))
                     : 0;
  if (used == 100 || is_out_of_stack(php) || pw_budget_poll(php->limits.budget) != PW_LIMIT_NONE)
    php->limits.is_cut = true;
}
