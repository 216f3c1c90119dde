/* What is not the program's fault, and waits that only timers keep alive. */
#include "support/command.h"
#include "support/test.h"

#define PROGRAM PW_SOURCE_FOLDER "/tests/lang/beam/node/limits.ex"

static void effects_are_named_and_not_carried_out(void **state) {
  (void)state;
  scratch files = scratch_open();
  RUN(&files, 0, "touch", "victim");
  printed run =
      PATHWISE(&files, 3, "bugs", PROGRAM, "--no-fuzz", "--json=-", "--call=Limits.remove(0)",
               "--call=Limits.delete(0)", "--call=Limits.shell(0)", "--call=Limits.halt(0)",
               "--call=Limits.read(0)", "--call=Limits.remote(0)", "--call=Limits.service(0)",
               "--call=Limits.unstarted(0)", "--call=Limits.unlinked(0)");
  static const char *const warnings[] = {
      "limits.ex:2: not supported: call to File.rm!/1",
      "limits.ex:3: not supported: call to file:delete/1",
      "call to System.cmd/2",
      "call to erlang:halt/0",
      "call to IO.gets/1, which needs the terminal",
      "which needs another node",
      "call to supervisor:which_children/1, which needs the process kernel_sup",
      "limits.ex:12: not supported: use of the process Shop.Cache, which nothing has started",
      "an unlinked process crashed with KeyError"};
  for (size_t i = 0; i < PW_COUNT(warnings); i++) assert_mentions(run.output, warnings[i]);
  json_t *result = command_parse(run.output);
  assert_int_equal(json_array_size(command_field(result, "findings")), 0);
  assert_int_equal(json_array_size(command_field(result, "unconfirmed")), 0);
  assert_true(json_is_false(command_field(result, "complete")));
  RUN(&files, 0, "test", "-e", "victim");
  json_decref(result);
  scratch_close(&files);
}

static void a_wait_among_timers_is_never_called_a_deadlock(void **state) {
  (void)state;
  scratch files = scratch_open();
  printed run =
      PATHWISE(&files, 3, "bugs", PROGRAM, "--no-fuzz", "--json=-", "--call=Limits.ticking(0)",
               "--call=Limits.patient(^0)", "--call=Limits.slow()");
  json_t *result = command_parse(run.output);
  assert_int_equal(json_array_size(command_field(result, "findings")), 0);
  assert_int_equal(json_array_size(command_field(result, "unconfirmed")), 0);
  assert_mentions(run.output, "not supported: a wait that outlasts 100000 timers");
  for (size_t i = 0; i < 3; i++) {
    const json_t *entry = json_array_get(command_field(result, "entries"), i);
    assert_int_equal(json_is_true(command_field(entry, "complete")), i > 0);
  }
  json_decref(result);
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(effects_are_named_and_not_carried_out),
      cmocka_unit_test(a_wait_among_timers_is_never_called_a_deadlock),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
