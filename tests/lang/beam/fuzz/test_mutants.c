/* Mutation of terms with no search beside it, so that each run of a test is the same. */
#include "bugs/groups.h"
#include "fuzz/fuzzer.h"
#include "fuzz/tracer.h"
#include "lang/beam/target.h"
#include "support/command.h"
#include "support/test.h"

#include <string.h>

#define PROGRAM PW_SOURCE_FOLDER "/tests/lang/beam/fuzz/programs/mutants.erl"

/* Some 25 times what any seed has needed, since most changes to the mutator pick other mutants. */
enum { MOST_RUNS = 1000000 };

typedef struct hunt {
  scratch files;
  pw_budget budget;
  pw_target *target;
  pw_campaign *campaign;
  pw_tracer *tracer;
  const char *source;
  pw_names found;
} hunt;

static void check_failure(hunt *self, pw_span input) {
  const pw_outcome *outcome = pw_tracer_run(self->tracer, input, false, &self->budget, UINT32_MAX);
  assert_true(pw_end_is_fault(outcome->end));
  const char *tag = outcome->end == PW_END_HANG ? "hang" : outcome->reason;
  if (pw_names_find(&self->found, tag, strlen(tag)) != PW_NO_NAME) return;
  pw_names_intern(&self->found, tag, strlen(tag));
  const char *comment = pw_arena_format(&self->files.arena, "%% finds: %s", tag);
  const char *expected = strstr(self->source, comment);
  pw_failure *failure = pw_failure_new(self->tracer->replayer.executor);
  pw_witness *witness = &failure->witness;
  self->campaign->is_settled[witness->entry] = true;
  if (!expected) fail_msg("%s fails with %s", witness->call, tag);
  expected += strlen(comment);
  if (*expected++ == ' ')
    assert_string_equal(strchr(witness->call, ':') + 1,
                        pw_arena_copy(&self->files.arena, expected, strcspn(expected, "\n")));
  /* The real VM would spend a second on a hang. */
  if (witness->end != PW_END_HANG) {
    assert_true(self->target->confirm(self->target, &witness, 1, &self->budget, &(pw_error){0}));
    assert_int_equal(witness->finding.verdict, PW_VERDICT_CONFIRMED);
  }
  pw_failure_free(failure);
}

static void find_all(hunt *self) {
  size_t wanted = 0;
  for (const char *at = self->source; (at = strstr(at, "% finds: ")); at++) wanted++;
  pw_fuzzer *fuzzer = pw_fuzzer_new(self->campaign, self->target->new_runner(self->target, 0), 1);
  while (self->found.count < wanted && pw_campaign_runs(self->campaign) < MOST_RUNS) {
    assert_true(pw_fuzzer_step(fuzzer, &self->budget, &(pw_error){0}));
    for (pw_parcel failure; pw_campaign_take_failure(self->campaign, &failure);
         pw_text_free(&failure.input))
      check_failure(self, pw_span_of(&failure.input));
  }
  pw_fuzzer_free(fuzzer);
  for (uint32_t i = 0; self->found.count < wanted && i < self->found.count; i++)
    print_message("found %s\n", pw_names_text(&self->found, i, NULL));
  assert_int_equal(self->found.count, wanted);
}

TEST(mutants_keep_to_their_specs_and_failures_are_shrunk) {
  hunt self = {.files = scratch_open(), .budget = pw_budget_start(3600, 0)};
  self.source = RUN(&self.files, 0, "cat", PROGRAM).output;
  pw_ledger ledger = {0};
  pw_target_request request = {.files = &(const char *){PROGRAM},
                               .file_count = 1,
                               .wants = PW_ALL_CAPABILITIES,
                               .budget = self.budget,
                               .ledger = &ledger};
  pw_error error;
  self.target = pw_beam_open(&request, &(pw_beam_flags){0}, &error);
  if (!self.target) fail_msg("%s", error.message);
  pw_fields fields = {0};
  self.target->list_fields(self.target, &(pw_inputs){0}, &fields);
  self.campaign = pw_campaign_new(&fields, self.target->entry_count, (pw_tokens){0});
  pw_campaign_begin(self.campaign, self.target->prepare_runs(self.target, &self.budget, &error));
  self.tracer = pw_tracer_new(self.target, &(pw_inputs){0}, self.campaign, NULL);
  find_all(&self);
  pw_tracer_free(self.tracer);
  pw_campaign_free(self.campaign);
  self.target->free(self.target);
  pw_names_free(&self.found);
  pw_ledger_free(&ledger);
  scratch_close(&self.files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mutants_keep_to_their_specs_and_failures_are_shrunk)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
