#include "lang/php/precision/limits.h"

#include "base/tunables.h"
#include "lang/php/precision/precision.h"

static bool is_out_of_memory(const pw_php *php) {
  size_t used = (size_t)(php->memory.values.next - php->memory.frozen) +
                (size_t)(php->memory.state.next - php->memory.state.start);
  return used > (PW_TUNED(php_max_memory) << 20) * (php->is_named ? 2 : 1);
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
  if (pw_php_charged_effort(php) - php->limits.start_charged > PW_TUNED(php_max_effort) ||
      is_out_of_memory(php) || is_out_of_stack(php) ||
      pw_budget_poll(php->limits.budget) != PW_LIMIT_NONE)
    php->limits.is_cut = true;
}
