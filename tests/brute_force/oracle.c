#include "brute_force/oracle.h"

#include "base/os/files.h"
#include "support/test.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  BATCH_SIZE = 100,
  FEWEST_VALUES = 3, /* of one input, as is the next */
  MOST_VALUES = 12,
  ONE_INCOMPLETE_IN = 50, /* programs, at most */
  SECONDS = 600,          /* for a batch to compile, and for a search; neither comes near it */
};
static const size_t MEMORY = (size_t)2 << 30;

typedef struct totals {
  uint64_t programs, wrong, audited, incomplete, paths, lines;
} totals;

range oracle_range(pw_random *random, range type) {
  static const unsigned powers[] = {7, 8, 15, 16, 24, 31, 32, 53, 59};
  int64_t span =
      FEWEST_VALUES - 1 + (int64_t)pw_random_below(random, MOST_VALUES - FEWEST_VALUES + 1);
  int64_t power = (int64_t)1 << powers[pw_random_below(random, PW_COUNT(powers))];
  int64_t middles[] = {power, -power, '9', 'Z', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
  int64_t low = middles[pw_random_below(random, PW_COUNT(middles))];
  low -= (int64_t)pw_random_below(random, (uint64_t)span);
  low = PW_MAX(type.low, PW_MIN(low, type.high - span));
  return (range){low, low + span};
}

static uint64_t setting(const char *name, uint64_t otherwise) {
  const char *text = getenv(name);
  return text ? strtoull(text, NULL, 10) : otherwise;
}

static void show_line(const batch *all, uint64_t line) {
  const char *start = all->source.bytes;
  for (; line > 1 && strchr(start, '\n'); line--) start = strchr(start, '\n') + 1;
  printf("    %.*s\n", (int)strcspn(start, "\n"), start);
}

static void show_program(const batch *all, const program *shown) {
  printf("%.*s", (int)(shown->end - shown->start), all->source.bytes + shown->start);
  for (size_t i = 0; i < PROGRAM_INPUTS; i++)
    printf("%" PRId64 "..%" PRId64 "%s", shown->inputs[i].low, shown->inputs[i].high,
           i + 1 < PROGRAM_INPUTS ? ", " : "\n\n");
}

static bool is_found(const pw_bug_list *findings, uint64_t line) {
  for (size_t i = 0; i < findings->count; i++)
    if (findings->items[i].witness->finding.place.line == line) return true;
  return false;
}

/* Prints each difference. An incomplete search may miss a line, but may not invent one. */
static bool agrees(const batch *all, size_t index, const char *rows, const pw_bug_list *findings,
                   bool is_complete) {
  uint64_t seed = all->programs[index].seed;
  bool is_same = true;
  pw_map real = {0};
  for (char *next = (char *)rows; *next; next = strchr(next, '\n') + 1) {
    if (strtoull(next, &next, 10) != index) continue;
    uint64_t line = strtoull(next, &next, 10);
    *pw_map_at(&real, line) = true;
    if (!is_complete || is_found(findings, line)) continue;
    printf("seed %" PRIu64 ": the search missed that%.*s fails at\n", seed,
           (int)strcspn(next, "\n"), next);
    show_line(all, line);
    is_same = false;
  }
  for (size_t i = 0; i < findings->count; i++) {
    const pw_witness *witness = findings->items[i].witness;
    if (pw_map_find(&real, witness->finding.place.line)) continue;
    printf("seed %" PRIu64 ": no input gives the search's \"%s\" at\n", seed,
           witness->finding.message);
    show_line(all, witness->finding.place.line);
    is_same = false;
  }
  pw_map_free(&real);
  return is_same;
}

/* Prints the gaps, and says whether there is one. */
static bool has_gaps(const pw_ledger *ledger, uint64_t seed) {
  bool has_any = false;
  for (size_t i = 0; i < pw_ledger_count(ledger); i++) {
    pw_note note = pw_ledger_at(ledger, i);
    if (note.kind != PW_NOTE_GAP) continue;
    printf("seed %" PRIu64 ": incomplete: %s\n", seed, note.text);
    has_any = true;
  }
  return has_any;
}

static void search(const language *subject, const batch *all, pw_target *target, size_t index,
                   const char *rows, totals *sum) {
  pw_ledger ledger = {0};
  pw_bugs_options options = {
      .jobs = 1, .budget = pw_budget_start(SECONDS, MEMORY), .ledger = &ledger};
  subject->select(all, index, &options);
  pw_bugs_result result;
  pw_error error;
  if (!pw_bugs_run(target, &options, &result, &error)) fail_msg("%s", error.message);
  bool is_complete = !has_gaps(&ledger, all->programs[index].seed) && !result.tally.cuts;
  /* The audit withdraws "complete" from a search that was wrong, which must not excuse it here. */
  bool is_right =
      agrees(all, index, rows, &result.findings, is_complete) && !result.audit.disagreements;
  if (!is_right) show_program(all, &all->programs[index]);
  sum->programs++;
  sum->wrong += !is_right;
  sum->audited += result.audit.disagreements > 0;
  sum->incomplete += is_right && !is_complete;
  sum->paths += result.tally.paths;
  sum->lines += result.findings.count;
  pw_bugs_free(&result);
  pw_ledger_free(&ledger);
}

static fence choose_fence(pw_random *random) {
  fence plain = pw_random_below(random, 2) ? GUARDED : DECLARED;
  return pw_random_below(random, 100) < setting("PATHWISE_FOLDED", 0) ? FOLDED : plain;
}

static void write_source(const language *subject, batch *all, uint64_t first_seed) {
  pw_error error;
  if (!pw_files_read(subject->prelude, SIZE_MAX, &all->source, &error))
    fail_msg("%s", error.message);
  for (size_t i = 0; i < all->count; i++) {
    program *each = &all->programs[i];
    *each =
        (program){.seed = first_seed + i, .random = {first_seed + i}, .start = all->source.size};
    for (size_t k = 0; k < PROGRAM_INPUTS; k++) each->fences[k] = choose_fence(&each->random);
    subject->write(all, i);
    each->end = all->source.size;
  }
}

static void compare_batch(const language *subject, uint64_t first_seed, size_t count, totals *sum) {
  pw_ledger ledger = {0};
  program programs[BATCH_SIZE];
  batch all = {.files = scratch_open(),
               .grammar = grammar_read(subject->grammar),
               .programs = programs,
               .count = count,
               .request = {.wants = PW_ALL_CAPABILITIES, .jobs = 1, .ledger = &ledger}};
  write_source(subject, &all, first_seed);
  const char *rows = subject->run(&all);
  all.request.budget = pw_budget_start(SECONDS * (double)count, MEMORY);
  pw_error error;
  pw_target *target = subject->open(&all, &error);
  if (!target) fail_msg("%s", error.message);
  assert_false(has_gaps(&ledger, first_seed));
  for (size_t i = 0; i < count; i++) search(subject, &all, target, i, rows, sum);
  target->free(target);
  pw_text_free(&all.source);
  grammar_free(all.grammar);
  scratch_close(&all.files);
  pw_ledger_free(&ledger);
}

void oracle_compare(const language *subject) {
  uint64_t first = setting("PATHWISE_SEED", 1),
           count = setting("PATHWISE_COUNT", subject->usual_count);
  totals sum = {0};
  while (sum.programs < count) {
    compare_batch(subject, first + sum.programs, PW_MIN(count - sum.programs, BATCH_SIZE), &sum);
    print_message(
        "%" PRIu64 " programs from seed %" PRIu64 ": %" PRIu64 " wrong (the audit saw %" PRIu64
        "), %" PRIu64 " incomplete; %" PRIu64 " paths, %" PRIu64 " findings\n",
        sum.programs, first, sum.wrong, sum.audited, sum.incomplete, sum.paths, sum.lines);
  }
  assert_int_equal(sum.wrong, 0);
  assert_in_range(sum.incomplete, 0, count / ONE_INCOMPLETE_IN);
  assert_true(sum.lines > 0);
}
