#include "lang/php/coverage.h"

#include <fnmatch.h>
#include <string.h>

/* A count for each name. */
typedef struct costs {
  pw_names names;
  PW_VECTOR(size_t) counts;
} costs;

static void charge(costs *table, const char *name) {
  uint32_t number = pw_names_intern(&table->names, name, strlen(name));
  if (number == table->counts.count) PW_PUSH(table->counts, 0);
  table->counts.items[number]++;
}

static void free_costs(costs *table) {
  pw_names_free(&table->names);
  PW_RELEASE(table->counts);
}

/* Whatever a run that was cut short did not reach may lie in the part that was cut. */
static pw_php_miss why_unreached(const pw_php_file_result *seen, const pw_php_ast *function,
                                 bool is_cut) {
  if (seen->file->error) return PW_MISS_UNPARSED;
  uint8_t state = function ? seen->evidence.functions[function->id] : PW_PHP_RAN;
  if (is_cut || state & PW_PHP_SKIPPED) return PW_MISS_BUDGET;
  if (!seen->evidence.is_included) return PW_MISS_NOT_INCLUDED;
  return state & PW_PHP_RAN ? PW_MISS_DEAD : PW_MISS_NOT_CALLED;
}

static pw_php_candidate judge(const pw_php_file_result *seen, size_t number, bool is_cut) {
  const pw_php_literal *literal = &seen->file->tree.literals.items[number];
  pw_php_candidate candidate = {.file = seen->file,
                                .literal = literal,
                                .is_reached =
                                    seen->evidence.reached[number] || seen->printed[number],
                                .is_printed = seen->printed[number]};
  if (candidate.is_printed) return candidate;
  if (candidate.is_reached) {
    candidate.culprit = seen->evidence.lost_in[number];
    candidate.miss = candidate.culprit ? PW_MISS_LOST : PW_MISS_DISCARDED;
    return candidate;
  }
  candidate.miss = why_unreached(seen, literal->function, is_cut);
  if (candidate.miss == PW_MISS_NOT_CALLED && literal->function)
    candidate.culprit = literal->function->text.bytes;
  return candidate;
}

static void add(pw_php_tally *tally, const pw_php_candidate *candidate) {
  tally->candidates++;
  tally->reached += candidate->is_reached;
  tally->printed += candidate->is_printed;
}

static void measure_file(pw_php_coverage *coverage, const pw_php_file_result *seen, bool count_all,
                         bool is_cut) {
  PW_PUSH(coverage->files, (pw_php_tally){0});
  for (size_t i = 0; seen->file && i < seen->file->tree.literals.count; i++) {
    const pw_php_literal *literal = &seen->file->tree.literals.items[i];
    bool counts = count_all ? literal->text.size > 0 : literal->is_candidate;
    coverage->printed_literals += seen->printed[i];
    coverage->printed_others += seen->printed[i] && !counts;
    if (!counts) continue;
    pw_php_candidate candidate = judge(seen, i, is_cut);
    add(&coverage->total, &candidate);
    add(&PW_LAST(coverage->files), &candidate);
    coverage->misses[candidate.miss]++;
    PW_PUSH(coverage->candidates, candidate);
  }
}

/* The missed candidates, by what they wait for. */
typedef struct debts {
  costs lost;      /* by the function that took them */
  costs uncalled;  /* by the function that holds them */
  costs unreached; /* by file, where the file or a function of it never ran */
} debts;

static void gather_debts(const pw_php_coverage *coverage, debts *owed) {
  for (size_t i = 0; i < coverage->candidates.count; i++) {
    const pw_php_candidate *candidate = &coverage->candidates.items[i];
    if (candidate->culprit)
      charge(candidate->miss == PW_MISS_LOST ? &owed->lost : &owed->uncalled, candidate->culprit);
    if (candidate->miss == PW_MISS_NOT_INCLUDED || candidate->miss == PW_MISS_NOT_CALLED)
      charge(&owed->unreached, candidate->file->name);
  }
}

static size_t cost_of(const costs *table, const char *name) {
  uint32_t number = pw_names_find(&table->names, name, strlen(name));
  return number == PW_NO_NAME ? 0 : table->counts.items[number];
}

static const char *after_last(const char *text, char separator) {
  const char *last = strrchr(text, separator);
  return last ? last + 1 : text;
}

/* Compares the last parts of the names. A pattern with no known part says nothing of what it
 * misses. */
static size_t cost_of_fitting(const costs *table, const char *pattern, char separator) {
  pattern = after_last(pattern, separator);
  if (pattern[strspn(pattern, "*")] == '\0' || strcmp(pattern, "*.php") == 0) return 0;
  size_t total = 0;
  for (uint32_t i = 0; i < table->counts.count; i++) {
    const char *name = after_last(pw_names_text(&table->names, i, NULL), separator);
    if (fnmatch(pattern, name, FNM_NOESCAPE) == 0) total += table->counts.items[i];
  }
  return total;
}

static size_t price(const debts *owed, const pw_php_note *note) {
  switch (note->kind) {
  case PW_NOTE_UNRESOLVED_INCLUDE: return cost_of_fitting(&owed->unreached, note->text, '/');
  case PW_NOTE_UNDEFINED:
    return cost_of(&owed->lost, note->text) + cost_of(&owed->uncalled, after_last(note->text, ':'));
  case PW_NOTE_UNKNOWN_CALLBACK:
    return cost_of(&owed->lost, note->text) + cost_of_fitting(&owed->uncalled, note->text, ':');
  default: return 0;
  }
}

static int compare_causes(const void *left, const void *right) {
  const pw_php_cause *a = left, *b = right;
  if (a->cost != b->cost) return a->cost > b->cost ? -1 : 1;
  if (a->places != b->places) return a->places > b->places ? -1 : 1;
  return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->text, b->text);
}

static void rank_causes(const pw_php_program *program, const pw_php_analysis *survey,
                        pw_php_coverage *coverage) {
  debts owed = {0};
  pw_page_sources sources = pw_php_sources(program);
  gather_debts(coverage, &owed);
  for (size_t i = 0; i < survey->notes.count; i++) {
    const pw_php_note *note = &survey->notes.items[i];
    if (!i || note[-1].kind != note->kind || strcmp(note[-1].text, note->text) != 0)
      PW_PUSH(coverage->causes,
              (pw_php_cause){.kind = note->kind,
                             .text = note->text,
                             .place = pw_page_place_at(&sources, note->file, note->line),
                             .cost = price(&owed, note)});
    PW_LAST(coverage->causes).places++;
  }
  if (coverage->causes.count)
    qsort(coverage->causes.items, coverage->causes.count, sizeof(pw_php_cause), compare_causes);
  free_costs(&owed.lost);
  free_costs(&owed.uncalled);
  free_costs(&owed.unreached);
}

void pw_php_coverage_measure(const pw_php_program *program, const pw_php_analysis *survey,
                             bool count_all, pw_php_coverage *coverage) {
  bool *is_widened = pw_memory_new(survey->files.count + 1, sizeof *is_widened),
       is_any_done = false;
  bool is_any_widened = false;
  for (size_t i = 0; i < survey->entries.count; i++) {
    const pw_php_entry_point *entry = &survey->entries.items[i];
    is_any_done |= entry->state == PW_ENTRY_DONE;
    is_any_widened |= entry->state == PW_ENTRY_WIDENED;
    if (entry->file < survey->files.count)
      is_widened[entry->file] = entry->state == PW_ENTRY_WIDENED;
  }
  bool is_cut = survey->limit != PW_LIMIT_NONE || (is_any_widened && !is_any_done);
  for (size_t i = 0; i < survey->files.count; i++)
    measure_file(coverage, &survey->files.items[i], count_all, is_cut || is_widened[i]);
  free(is_widened);
  rank_causes(program, survey, coverage);
}

void pw_php_coverage_free(pw_php_coverage *coverage) {
  PW_RELEASE(coverage->files);
  PW_RELEASE(coverage->candidates);
  PW_RELEASE(coverage->causes);
}
