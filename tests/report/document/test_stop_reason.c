#include "report/document/conclusion.h"
#include "report/document/document.h"
#include "report/document/stop_reason.h"
#include "report/merge/lists.h"
#include "support/test.h"

/* In rising order. Scripts rely on both the names and the order. */
static const char *const NAMES[] = {"depth", "solver", "unsupported", "memory", "time", "later"};

TEST(a_merge_names_the_greater_reason) {
  for (size_t i = 0; i < PW_COUNT(NAMES); i++) {
    for (size_t k = 0; k < PW_COUNT(NAMES); k++) {
      json_t *whole = json_pack("{ss}", "stopped_by", NAMES[i]);
      json_t *part = json_pack("{ss}", "stopped_by", NAMES[k]);
      pw_merge_ending(whole, part);
      assert_string_equal(pw_json_string_at(whole, "stopped_by"), NAMES[PW_MAX(i, k)]);
      json_decref(whole);
      json_decref(part);
    }
  }
}

TEST(gaps_name_the_greatest_reason) {
  const struct {
    pw_gap added;
    const char *named;
  } steps[] = {{PW_GAP_REPLAY, "unsupported"},
               {PW_GAP_SOLVER, "solver"},
               {PW_GAP_MEMORY, "memory"},
               {PW_GAP_UNSUPPORTED, "memory"},
               {PW_GAP_TIME, "time"}};
  json_t *document = pw_document_new("bugs");
  pw_stop_reason_set(document, PW_STOP_NONE);
  assert_true(json_is_true(json_object_get(document, "complete")));
  for (size_t i = 0; i < PW_COUNT(steps); i++) {
    pw_conclusion_add_gap(document, steps[i].added, "something");
    assert_true(json_is_false(json_object_get(document, "complete")));
    assert_string_equal(pw_json_string_at(document, "stopped_by"), steps[i].named);
  }
  json_decref(document);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_merge_names_the_greater_reason),
                                     cmocka_unit_test(gaps_name_the_greatest_reason)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
