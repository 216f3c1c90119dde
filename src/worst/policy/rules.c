#include "worst/policy/rules.h"

#include <string.h>

const pw_named_rule pw_named_rules[PW_NAMED_RULES] = {
    {PW_HISTORY_ALWAYS, "true where possible"},
    {PW_HISTORY_NEVER, "false where possible"},
    {PW_HISTORY_ALTERNATE, "true and false in turn"},
    {0x77, "true twice, then false"},
    {0x11, "false twice, then true"},
    {0x33, "true twice, then false twice"},
    {0xaa, "as last time"},
    {0xf0, "as the decision before it"},
    {0x0f, "against the decision before it"},
};

size_t pw_rules_at_location(const pw_policy *policy, size_t rule, size_t among) {
  size_t count = 0;
  for (size_t i = 0; i < among; i++)
    count += (uint32_t)policy->rules.items[i].site == (uint32_t)policy->rules.items[rule].site;
  return count;
}

static void describe_rule(pw_history_table table, pw_text *text) {
  for (size_t i = 0; i < PW_NAMED_RULES; i++)
    if (pw_named_rules[i].table == table) {
      pw_text_add(text, pw_named_rules[i].meaning);
      return;
    }
  pw_text_add(text, "by its recent decisions");
}

void pw_rules_describe_site(const pw_target *target, pw_site site, pw_text *text) {
  pw_place place = target->locate(target, site);
  const char *slash = place.file ? strrchr(place.file, '/') : NULL;
  if (place.file)
    pw_text_format(text, "%s:%u: ", slash ? slash + 1 : place.file, place.line);
  else
    pw_text_add(text, "in a library: ");
}

void pw_rules_describe(const pw_policy *policy, const pw_target *target, pw_text *text) {
  const pw_rule *rules = policy->rules.items;
  for (size_t rule = 0; rule < policy->rules.count; rule++) {
    if (pw_rules_at_location(policy, rule, rule)) continue;
    pw_rules_describe_site(target, rules[rule].site, text);
    bool listed[UINT8_MAX + 1] = {0};
    size_t count = 0;
    for (size_t i = rule; i < policy->rules.count; i++) {
      if ((uint32_t)rules[i].site != (uint32_t)rules[rule].site || listed[rules[i].table]) continue;
      listed[rules[i].table] = true;
      if (count++) pw_text_add(text, ", or ");
      describe_rule(rules[i].table, text);
    }
    pw_text_add(text, count > 1 ? ", depending on the caller\n" : "\n");
  }
  if (policy->backtracks)
    pw_text_add(text, "but the other way where that keeps the program from ending\n");
}
