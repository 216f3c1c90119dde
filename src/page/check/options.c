#include "page/check/check.h"
#include "page/check/words.h"

/* Cuts the next item off a list, which becomes NULL after the last. */
static const char *next_item(pw_check_options *options, const char **list) {
  size_t size = strcspn(*list, ",");
  const char *item = pw_arena_copy(&options->arena, *list, size);
  *list = (*list)[size] ? *list + size + 1 : NULL;
  return item;
}

bool pw_check_enable(pw_check_options *options, const char *checks, pw_error *error) {
  options->untrusted |= 1U << PW_SOURCE_REQUEST;
  while (checks) {
    const char *name = next_item(options, &checks);
    bool xss = pw_words_have("xss all", name), html = pw_words_have("html all", name);
    if ((!xss && !html) || strchr(name, ' '))
      return pw_error_set(error, "--check takes xss, html or all; not '%s'", name);
    options->xss |= xss;
    options->html |= html;
  }
  return true;
}

bool pw_check_distrust(pw_check_options *options, const char *kinds, pw_error *error) {
  while (kinds) {
    const char *name = next_item(options, &kinds);
    if (strcmp(name, "database") == 0)
      options->untrusted |= 1U << PW_SOURCE_DATABASE;
    else if (strcmp(name, "session") == 0)
      options->untrusted |= 1U << PW_SOURCE_SESSION;
    else if (strcmp(name, "files") == 0)
      options->untrusted |= 1U << PW_SOURCE_FILE;
    else
      return pw_error_set(error, "--untrusted takes database, session or files; not '%s'", name);
  }
  return true;
}

bool pw_check_add_sanitizer(pw_check_options *options, const char *setting, pw_error *error) {
  const char *equals = strchr(setting, '=');
  if (!equals || equals == setting || strchr(equals, ' ') ||
      !pw_words_have("text html attribute url script style all none", equals + 1))
    return pw_error_set(error,
                        "--sanitizer takes NAME=CONTEXT, where CONTEXT is text, html, attribute, "
                        "url, script, style, all or none; not '%s'",
                        setting);
  const char *name = pw_arena_copy(&options->arena, setting, (size_t)(equals - setting));
  PW_PUSH(options->sanitizers, (pw_check_sanitizer){name, equals + 1});
  return true;
}

void pw_check_options_free(pw_check_options *options) {
  PW_RELEASE(options->sources);
  PW_RELEASE(options->sanitizers);
  pw_arena_free(&options->arena);
}
