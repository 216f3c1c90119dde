#include "output/check/options.h"

#include <string.h>

static const struct {
  const char *name;
  bool needs_whole_page;
} checks[PW_CHECK_KIND_COUNT] = {[PW_CHECK_XSS] = {"xss", false}, [PW_CHECK_HTML] = {"html", true}};

const char *pw_check_name(pw_check_kind check) { return checks[check].name; }

bool pw_check_needs_whole_page(pw_check_kind check) { return checks[check].needs_whole_page; }

/* A bit for each check that the name stands for. */
static unsigned checks_named(const char *name) {
  unsigned named = 0;
  for (pw_check_kind check = 0; check < PW_CHECK_KIND_COUNT; check++)
    if (strcmp(name, "all") == 0 || strcmp(name, checks[check].name) == 0) named |= 1U << check;
  return named;
}

bool pw_check_enable(pw_check_options *options, const char *list, pw_error *error) {
  options->taint.untrusted |= 1U << PW_SOURCE_REQUEST;
  do {
    size_t size = strcspn(list, ",");
    const char *name = pw_arena_copy(&options->taint.arena, list, size);
    if (!checks_named(name))
      return pw_error_set(error, "--check takes xss, html or all; not '%s'", name);
    options->enabled |= checks_named(name);
    list += size;
  } while (*list++);
  return true;
}

void pw_check_options_free(pw_check_options *options) { pw_taint_policy_free(&options->taint); }
