#include "worst/policy/json.h"

#include "worst/core/entry.h"

void pw_policy_save(const pw_policy *policy, json_t *entry) {
  json_t *rules = json_array();
  for (size_t i = 0; i < policy->rules.count; i++) {
    const pw_rule *rule = &policy->rules.items[i];
    json_array_append_new(rules, json_pack("[IIi]", (json_int_t)(uint32_t)rule->site,
                                           (json_int_t)(rule->site >> 32), rule->table));
  }
  json_object_set_new(entry, "usual", json_integer(policy->usual));
  json_object_set_new(entry, "stubborn", json_boolean(policy->backtracks));
  json_object_set_new(entry, "rules", rules);
}

bool pw_policy_load(const json_t *saved, pw_policy *policy) {
  int64_t usual = pw_entry_read_field(saved, "usual", UINT8_MAX);
  const json_t *rules = json_object_get(saved, "rules");
  policy->usual = (pw_history_table)usual;
  policy->backtracks = json_is_true(json_object_get(saved, "stubborn"));
  for (size_t i = 0; i < json_array_size(rules); i++) {
    int64_t numbers[3];
    if (!pw_entry_read_numbers(json_array_get(rules, i), 0, numbers, PW_COUNT(numbers)))
      return false;
    PW_PUSH(policy->rules, (pw_rule){pw_site_make((uint32_t)numbers[0], (uint32_t)numbers[1]),
                                     (pw_history_table)numbers[2]});
  }
  return usual >= 0 && json_is_array(rules);
}
