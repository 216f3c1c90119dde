#include "output/coverage.h"

#include "base/map.h"
#include "base/memory.h"

#include <assert.h>
#include <fnmatch.h>
#include <string.h>

/* Whatever a run that was cut short did not reach may lie in the part that was cut. */
static pw_output_miss why_unreached(const pw_page_file *file, const pw_page_literal *literal,
                                    bool is_cut) {
  if (!file->is_parsed) return PW_OUTPUT_MISS_UNPARSED;
  if (is_cut || literal->function_was_skipped) return PW_OUTPUT_MISS_BUDGET;
  if (!file->is_included) return PW_OUTPUT_MISS_NOT_INCLUDED;
  return literal->function_ran ? PW_OUTPUT_MISS_DEAD : PW_OUTPUT_MISS_NOT_CALLED;
}

static pw_output_candidate judge(const pw_page_file *file, const pw_page_literal *literal,
                                 bool is_cut) {
  pw_output_candidate candidate = {.file = file, .literal = *literal};
  assert(literal->is_reached || !literal->is_printed);
  if (literal->is_printed) return candidate;
  if (literal->is_reached) {
    candidate.culprit = literal->lost_in;
    candidate.miss = literal->lost_in ? PW_OUTPUT_MISS_LOST : PW_OUTPUT_MISS_DISCARDED;
    return candidate;
  }
  candidate.miss = why_unreached(file, literal, is_cut);
  if (candidate.miss == PW_OUTPUT_MISS_NOT_CALLED) candidate.culprit = literal->function;
  return candidate;
}

static void add(pw_output_tally *tally, const pw_page_literal *literal) {
  tally->candidates++;
  tally->reached += literal->is_reached;
  tally->printed += literal->is_printed;
}

static void measure_file(const pw_application *application, uint32_t number, bool is_cut,
                         pw_output_coverage *coverage) {
  const pw_page_file *file = &application->evidence.files.items[number];
  PW_PUSH(coverage->files, (pw_output_tally){0});
  for (uint32_t i = 0; i < file->literal_count; i++) {
    pw_page_literal literal = application->literal(application, number, i);
    bool counts = coverage->counts_all ? literal.size > 0 : literal.has_markup;
    coverage->printed_literals += literal.is_printed;
    coverage->printed_others += literal.is_printed && !counts;
    if (!counts) continue;
    pw_output_candidate candidate = judge(file, &literal, is_cut);
    add(&coverage->total, &literal);
    add(&PW_LAST(coverage->files), &literal);
    coverage->misses[candidate.miss]++;
    PW_PUSH(coverage->candidates, candidate);
  }
}

/* A count for each name. */
typedef struct histogram {
  pw_names names;
  PW_VECTOR(size_t) counts;
} histogram;

static void count_name(histogram *table, const char *name) {
  uint32_t number = pw_names_intern(&table->names, name, strlen(name));
  if (number == table->counts.count) PW_PUSH(table->counts, 0);
  table->counts.items[number]++;
}

static size_t count_of(const histogram *table, const char *name) {
  uint32_t number = pw_names_find(&table->names, name, strlen(name));
  return number == PW_NO_NAME ? 0 : table->counts.items[number];
}

static void free_histogram(histogram *table) {
  pw_names_free(&table->names);
  PW_RELEASE(table->counts);
}

/* The missed candidates, counted under the names that a loss of precision could have. */
typedef struct missed {
  const char *extension; /* of source files */
  histogram lost;        /* by the function that took them */
  histogram uncalled;    /* by the function that holds them */
  histogram unreached;   /* by file, where the file or a function of it never ran */
} missed;

static void count_missed(const pw_output_coverage *coverage, missed *counts) {
  for (size_t i = 0; i < coverage->candidates.count; i++) {
    const pw_output_candidate *candidate = &coverage->candidates.items[i];
    pw_output_miss miss = candidate->miss;
    if (candidate->culprit)
      count_name(miss == PW_OUTPUT_MISS_LOST ? &counts->lost : &counts->uncalled,
                 candidate->culprit);
    if (miss == PW_OUTPUT_MISS_NOT_INCLUDED || miss == PW_OUTPUT_MISS_NOT_CALLED)
      count_name(&counts->unreached, candidate->file->name);
  }
}

static const char *after_last(const char *text, char separator) {
  const char *last = strrchr(text, separator);
  return last ? last + 1 : text;
}

/* Compares the last parts of the names. A glob with no known part says nothing of what it misses.
 */
static size_t count_fitting(const missed *counts, const histogram *table, const char *glob,
                            char separator) {
  glob = after_last(glob, separator);
  if (!glob[strspn(glob, "*")] || (*glob == '*' && strcmp(glob + 1, counts->extension) == 0))
    return 0;
  size_t total = 0;
  for (uint32_t i = 0; i < table->counts.count; i++) {
    const char *name = after_last(pw_names_text(&table->names, i, NULL), separator);
    if (fnmatch(glob, name, FNM_NOESCAPE) == 0) total += table->counts.items[i];
  }
  return total;
}

static size_t cost_of(const missed *counts, const pw_page_loss *loss) {
  switch (loss->kind) {
  case PW_PAGE_LOSS_UNRESOLVED_INCLUDE:
    return count_fitting(counts, &counts->unreached, loss->text, '/');
  case PW_PAGE_LOSS_UNDEFINED:
    return count_of(&counts->lost, loss->text) +
           count_of(&counts->uncalled, after_last(loss->text, ':'));
  case PW_PAGE_LOSS_UNKNOWN_CALLBACK:
    return count_of(&counts->lost, loss->text) +
           count_fitting(counts, &counts->uncalled, loss->text, ':');
  default: return 0;
  }
}

static int compare_losses(const pw_page_loss *a, const pw_page_loss *b) {
  return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->text, b->text);
}

static int compare_causes(const void *left, const void *right) {
  const pw_output_cause *a = left, *b = right;
  if (a->cost != b->cost) return a->cost > b->cost ? -1 : 1;
  if (a->places != b->places) return a->places > b->places ? -1 : 1;
  return compare_losses(&a->first, &b->first);
}

static void rank_causes(const pw_application *application, pw_output_coverage *coverage) {
  missed counts = {.extension = application->language->extension};
  count_missed(coverage, &counts);
  for (size_t i = 0; i < application->evidence.losses.count; i++) {
    const pw_page_loss *loss = &application->evidence.losses.items[i];
    assert(!i || compare_losses(loss - 1, loss) <= 0);
    if (!i || compare_losses(loss - 1, loss))
      PW_PUSH(coverage->causes, (pw_output_cause){*loss, .cost = cost_of(&counts, loss)});
    PW_LAST(coverage->causes).places++;
  }
  if (coverage->causes.count)
    qsort(coverage->causes.items, coverage->causes.count, sizeof(pw_output_cause), compare_causes);
  free_histogram(&counts.lost);
  free_histogram(&counts.uncalled);
  free_histogram(&counts.unreached);
}

void pw_output_coverage_measure(const pw_application *application, pw_output_coverage *coverage) {
  const pw_page_evidence *evidence = &application->evidence;
  bool *is_widened = pw_memory_new(evidence->files.count + 1, sizeof *is_widened);
  bool is_any_done = false, is_any_widened = false;
  for (size_t i = 0; i < evidence->entries.count; i++) {
    const pw_page_entry *entry = &evidence->entries.items[i];
    is_any_done |= entry->state == PW_PAGE_ENTRY_DONE;
    is_any_widened |= entry->state == PW_PAGE_ENTRY_WIDENED;
    if (entry->file < evidence->files.count)
      is_widened[entry->file] = entry->state == PW_PAGE_ENTRY_WIDENED;
  }
  bool is_cut = evidence->limit != PW_LIMIT_NONE || (is_any_widened && !is_any_done);
  for (uint32_t i = 0; i < evidence->files.count; i++)
    measure_file(application, i, is_cut || is_widened[i], coverage);
  free(is_widened);
  rank_causes(application, coverage);
}

void pw_output_coverage_free(pw_output_coverage *coverage) {
  PW_RELEASE(coverage->files);
  PW_RELEASE(coverage->candidates);
  PW_RELEASE(coverage->causes);
}
