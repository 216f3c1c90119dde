#include "output/taint/policy.h"

#include <string.h>
#include <strings.h>

bool pw_taint_distrust(pw_taint_policy *policy, const char *kinds, pw_error *error) {
  static const struct {
    const char *name;
    pw_page_source source;
  } known[] = {
      {"database", PW_SOURCE_DATABASE}, {"session", PW_SOURCE_SESSION}, {"files", PW_SOURCE_FILE}};
  do {
    size_t size = strcspn(kinds, ","), i = 0;
    const char *name = pw_arena_copy(&policy->arena, kinds, size);
    while (i < PW_COUNT(known) && strcmp(known[i].name, name) != 0) i++;
    if (i == PW_COUNT(known))
      return pw_error_set(error, "--untrusted takes database, session or files; not '%s'", name);
    policy->untrusted |= 1U << known[i].source;
    kinds += size;
  } while (*kinds++);
  return true;
}

bool pw_taint_add_sanitizer(pw_taint_policy *policy, const char *setting, pw_error *error) {
  static const pw_taint_sanitizer contexts[] = {
      {"text", PW_TAINT_SAFE_IN_TEXT},      {"html", PW_TAINT_SAFE_IN_HTML},
      {"attribute", PW_TAINT_SAFE_IN_HTML}, {"url", PW_TAINT_SAFE_IN_URL},
      {"script", PW_TAINT_SAFE_IN_SCRIPT},  {"style", PW_TAINT_SAFE_IN_STYLE},
      {"all", PW_TAINT_SAFE_EVERYWHERE},    {"none", PW_TAINT_SAFE_NOWHERE}};
  const char *equals = strchr(setting, '=');
  for (size_t i = 0; equals && equals != setting && i < PW_COUNT(contexts); i++) {
    if (strcmp(contexts[i].name, equals + 1) != 0) continue;
    const char *name = pw_arena_copy(&policy->arena, setting, (size_t)(equals - setting));
    PW_PUSH(policy->sanitizers, (pw_taint_sanitizer){name, contexts[i].safety});
    return true;
  }
  return pw_error_set(error,
                      "--sanitizer takes NAME=CONTEXT, where CONTEXT is text, html, attribute, "
                      "url, script, style, all or none; not '%s'",
                      setting);
}

bool pw_taint_is_declared_source(const pw_taint_policy *policy, const char *name) {
  for (size_t i = 0; name && i < policy->sources.count; i++)
    if (strcasecmp(policy->sources.items[i], name) == 0) return true;
  return false;
}

bool pw_taint_is_declared_sanitizer(const pw_taint_policy *policy, const char *name) {
  for (size_t i = 0; i < policy->sanitizers.count; i++)
    if (strcasecmp(policy->sanitizers.items[i].name, name) == 0) return true;
  return false;
}

void pw_taint_policy_free(pw_taint_policy *policy) {
  PW_RELEASE(policy->sources);
  PW_RELEASE(policy->sanitizers);
  pw_arena_free(&policy->arena);
}
