#include "support/scripted.h"

#include "report/document/bugs.h"
#include "support/test.h"

#include <string.h>

static const char FILE_NAME[] = "script";

static pw_machine *new_machine(const pw_target *target, pw_terms *terms) {
  (void)terms;
  pw_machine *machine = pw_memory_new(1, sizeof *machine);
  machine->program = (const scripted *)target;
  return machine;
}

static void free_machine(pw_machine *machine) {
  PW_RELEASE(machine->variables);
  pw_arena_free(&machine->heap);
  free(machine);
}

static void run_script(pw_machine *machine, pw_path *path, pw_profile *profile) {
  (void)profile;
  machine->path = path;
  machine->variables.count = 0;
  machine->program->body(machine);
  if (!pw_path_ended(path)) path->outcome.end = PW_END_RETURNED;
}

static void explain(pw_machine *machine, pw_path *path, pw_witness *witness) {
  pw_text call = {0};
  for (size_t i = 0; i < machine->variables.count; i++) {
    mpz_t value;
    mpz_init(value);
    pw_term_get_integer(path->terms, pw_path_value(path, machine->variables.items[i]), value);
    char digits[80];
    gmp_snprintf(digits, sizeof digits, "%s%Zd", i ? " " : "", value);
    pw_text_add(&call, digits);
    mpz_clear(value);
  }
  witness->call = pw_witness_keep(witness, pw_text_string(&call));
  witness->unplayable = machine->program->unplayable;
  pw_text_free(&call);
}

static void cover(pw_machine *machine, pw_line_hits *lines) {
  for (uint32_t line = 1; line < PW_COUNT(machine->lines); line++)
    PW_PUSH(*lines, (pw_line_hit){{FILE_NAME, line}, machine->lines[line], 0});
}

static bool confirm(pw_target *target, pw_witness *const *witnesses, size_t count,
                    const pw_budget *budget, pw_error *error) {
  (void)budget, (void)error;
  const scripted *self = (const scripted *)target;
  for (size_t i = 0; i < count; i++) {
    assert_null(witnesses[i]->unplayable);
    bool differs =
        self->refuted && strncmp(witnesses[i]->call, self->refuted, strlen(self->refuted)) == 0;
    differs |= witnesses[i]->end == PW_END_HANG && !self->hangs;
    witnesses[i]->finding.verdict = differs ? PW_VERDICT_REFUTED : PW_VERDICT_CONFIRMED;
  }
  return true;
}

void scripted_open(scripted *self, script *body) {
  *self = (scripted){.body = body};
  self->target = (pw_target){.call = "script",
                             .new_machine = new_machine,
                             .free_machine = free_machine,
                             .run = run_script,
                             .collects_between_paths = true,
                             .explain = explain,
                             .cover = cover,
                             .confirm = confirm};
  self->options = (pw_bugs_options){
      .jobs = 1, .confirm = true, .budget = pw_budget_start(300, 0), .ledger = &self->ledger};
}

const pw_bugs_result *scripted_hunt(scripted *self) {
  pw_error error;
  pw_bugs_free(&self->result);
  assert_true(pw_bugs_run(&self->target, &self->options, &self->result, &error));
  return &self->result;
}

void scripted_close(scripted *self) {
  pw_bugs_free(&self->result);
  pw_ledger_free(&self->ledger);
}

const char *scripted_ending(const scripted *self) {
  return self->result.tally.cuts
             ? pw_stop_reason_name(pw_report_stop_reason(self->result.tally.cuts))
             : "complete";
}

bool scripted_warned(const scripted *self, const char *part) {
  for (uint32_t i = 0; i < self->ledger.entries.count; i++)
    if (strstr(pw_ledger_at(&self->ledger, i).text, part)) return true;
  return false;
}

pw_term script_number(pw_machine *run, int64_t value) {
  return pw_term_constant(run->path->terms, PW_SORT_INTEGER, (uint64_t)value);
}

pw_term script_input(pw_machine *run, int64_t seed) {
  pw_term input =
      pw_path_fresh(run->path, PW_SORT_INTEGER, PW_PREFER_SIGNED, script_number(run, seed));
  PW_PUSH(run->variables, input);
  return input;
}

pw_term script_less(pw_machine *run, pw_term left, pw_term right) {
  return pw_term_binary(run->path->terms, PW_OP_SIGNED_LESS, left, right);
}

pw_term script_equal(pw_machine *run, pw_term left, int64_t right) {
  return pw_term_binary(run->path->terms, PW_OP_EQUAL, left, script_number(run, right));
}

bool script_branch(pw_machine *run, uint32_t location, pw_term condition) {
  return pw_path_branch(run->path, location, condition) && !pw_path_ended(run->path);
}

void script_bound(pw_machine *run, pw_term term, int64_t low, int64_t high) {
  pw_path_assume(run->path, script_less(run, script_number(run, low - 1), term));
  pw_path_assume(run->path, script_less(run, term, script_number(run, high + 1)));
}

void script_fail(pw_machine *run, uint32_t line, const char *reason) {
  if (pw_path_ended(run->path)) return;
  pw_path_end(run->path, PW_END_ERROR, "%s", reason);
  run->path->outcome.place = (pw_place){FILE_NAME, line};
  run->path->outcome.reason = reason;
}
