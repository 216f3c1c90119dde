#include "base/tunables.h"
#include "support/test.h"

#include <string.h>

TEST(an_override_is_read_described_and_undone) {
  pw_error error;
  pw_text changes = {0};
  unsigned initial = PW_TUNED(frontier_distance_weight);
  assert_true(pw_tunables_set("frontier_distance_weight=7,,frontier_distance_weight=1e1", &error));
  assert_int_equal(PW_TUNED(frontier_distance_weight), 10);
  pw_tunables_describe_changes(&changes);
  assert_string_equal(pw_text_string(&changes), "frontier_distance_weight=10");
  pw_tunables_reset();
  assert_int_equal(PW_TUNED(frontier_distance_weight), initial);
  pw_text_clear(&changes);
  pw_tunables_describe_changes(&changes);
  assert_string_equal(pw_text_string(&changes), "");
  pw_text_free(&changes);
}

TEST(a_bad_override_says_what_is_wrong) {
  static const char *const values[] = {"", "=", "=x", "=1x", "=-1", "=1.5", "=1e9", "=nan"};
  pw_error error;
  for (size_t i = 0; i < PW_COUNT(values); i++) {
    pw_text setting = {0};
    pw_text_format(&setting, "frontier_distance_weight%s", values[i]);
    assert_false(pw_tunables_set(setting.bytes, &error));
    assert_non_null(strstr(error.message, "takes a whole number from 0 to 1000"));
    pw_text_free(&setting);
  }
  assert_false(pw_tunables_set("frontier_distance_wieght=1", &error));
  assert_non_null(strstr(error.message, "did you mean 'frontier_distance_weight'?"));
}

static const struct row {
  const char *name;
  double initial, least, most;
  const char *unit, *reason;
} rows[] = {
#define PW_TUNABLE(type, name, initial, least, most, unit, reason)                                 \
  {#name, (double)(initial), (double)(least), (double)(most), unit, (reason)},
#include "base/tunables.def"
#undef PW_TUNABLE
};

TEST(every_row_is_whole_and_its_default_is_in_range) {
  for (const struct row *row = rows; row < rows + PW_COUNT(rows); row++) {
    if (row->initial < row->least || row->initial > row->most)
      fail_msg("%s: the default is out of range", row->name);
    if (!*row->unit || !pw_text_ends_with(row->reason, "."))
      fail_msg("%s needs a unit and a sentence", row->name);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_override_is_read_described_and_undone),
      cmocka_unit_test(a_bad_override_says_what_is_wrong),
      cmocka_unit_test(every_row_is_whole_and_its_default_is_in_range),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
