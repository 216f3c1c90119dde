/* Generated Erlang functions. The real VM compiles them and runs every input, and the search reads
 * the same bytecode. */
#include "base/os/process.h"
#include "brute_force/oracle.h"
#include "lang/beam/target.h"
#include "support/command.h"
#include "support/needs.h"
#include "support/test.h"

#include <inttypes.h>

#define FOLDER PW_SOURCE_FOLDER "/tests/brute_force/programs/"

static const char parameters[PROGRAM_INPUTS] = {'X', 'Y', 'Z'};

/* Entries are searched in the order of their names, so the index has leading zeroes. */
#define NAME "program%03zu"

/* The parts of a function that depend on its inputs' ranges. */
typedef struct heading {
  pw_text ranges, types, guard, bindings;
} heading;

static void add_input(heading *head, char name, range values, fence kept_by) {
  int64_t low = values.low, high = values.high;
  pw_text_format(&head->ranges, "{%" PRId64 ", %" PRId64 "}, ", low, high);
  if (kept_by == DECLARED)
    pw_text_format(&head->types, "%" PRId64 "..%" PRId64 ", ", low, high);
  else
    pw_text_add(&head->types, "integer(), ");
  if (kept_by == GUARDED)
    pw_text_format(&head->guard, ", %c0 >= %" PRId64 ", %c0 =< %" PRId64, name, low, name, high);
  if (kept_by == FOLDED)
    pw_text_format(&head->bindings, "%c = fold(%c0, %" PRId64 ", %" PRId64 "), ", name, name, low,
                   high);
  else
    pw_text_format(&head->bindings, "%c = %c0, ", name, name);
}

/* Half of the programs also have T vary, over the prelude's shape(). */
static void write_program(batch *all, size_t index) {
  program *one = &all->programs[index];
  pw_text *source = &all->source;
  heading head = {0};
  for (size_t i = 0; i < PROGRAM_INPUTS; i++) {
    one->inputs[i] = oracle_range(&one->random, (range){INT64_MIN, INT64_MAX});
    add_input(&head, parameters[i], one->inputs[i], one->fences[i]);
  }
  const char *shape = pw_random_below(&one->random, 2) ? "shape" : "nil";
  pw_text_format(source, "-inputs({%zu, " NAME ", %s%s}).\n", index, index, head.ranges.bytes,
                 shape);
  pw_text_format(source, "-spec " NAME "(%s%s()) -> term().\n", index, head.types.bytes, shape);
  pw_text_format(source, NAME "(X0, Y0, Z0, T) when true%s ->\n%s\n", index,
                 pw_text_string(&head.guard), head.bindings.bytes);
  grammar_expand(all->grammar, "body", &one->random, one->inputs, source);
  pw_text_format(source, ";\n" NAME "(_, _, _, _) -> ok.\n", index);
  pw_text_free(&head.ranges);
  pw_text_free(&head.types);
  pw_text_free(&head.guard);
  pw_text_free(&head.bindings);
}

static const char *run_every_input(batch *all) {
  scratch_write(&all->files, "programs.erl", all->source.bytes);
  return RUN(&all->files, 0, "escript", FOLDER "every_input.escript").output;
}

static pw_target *open_target(batch *all, pw_error *error) {
  static const char *file;
  file = scratch_path(&all->files, "programs.beam");
  all->request.files = &file;
  all->request.file_count = 1;
  pw_target *target = pw_beam_open(&all->request, &(pw_beam_flags){0}, error);
  if (target) assert_int_equal(target->entry_count, all->count);
  return target;
}

static void select_program(const batch *all, size_t index, pw_bugs_options *options) {
  options->shard = index;
  options->shard_count = all->count;
}

TEST(a_complete_search_fails_where_brute_force_does) {
  needs_program("escript");
  oracle_compare(&(language){.grammar = FOLDER "erlang.grammar",
                             .prelude = FOLDER "prelude.erl",
                             .usual_count = 50,
                             .write = write_program,
                             .run = run_every_input,
                             .open = open_target,
                             .select = select_program});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_complete_search_fails_where_brute_force_does)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
