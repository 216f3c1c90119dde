#include "report/document/output.h"

#include "report/document/checks.h"
#include "report/document/document.h"
#include "report/document/misses.h"
#include "report/document/stop_reason.h"
#include "report/document/templates.h"

#include <libgen.h>
#include <string.h>

enum { LONGEST_FOUND = 60 };

static const char *const miss_names[PW_OUTPUT_MISS_COUNT] = {
    [PW_OUTPUT_MISS_UNPARSED] = "file-does-not-parse",
    [PW_OUTPUT_MISS_NOT_INCLUDED] = "file-never-included",
    [PW_OUTPUT_MISS_NOT_CALLED] = "function-never-called",
    [PW_OUTPUT_MISS_DEAD] = "dead-branch",
    [PW_OUTPUT_MISS_BUDGET] = "budget",
    [PW_OUTPUT_MISS_LOST] = "lost",
    [PW_OUTPUT_MISS_DISCARDED] = "discarded"};

static void set_count(json_t *object, const char *key, size_t count) {
  pw_json_set(object, key, pw_json_unsigned(count));
}

static void set_place(json_t *object, pw_place place) {
  pw_json_set(object, "file", pw_json_text(place.file));
  pw_json_set(object, "line", place.file ? json_integer(place.line) : json_null());
}

static json_t *with_tally(json_t *object, const pw_output_tally *tally) {
  pw_document_set_coverage(object, tally->candidates, tally->reached, tally->printed);
  return object;
}

static json_t *coverage_of(const pw_output_coverage *coverage) {
  json_t *object = with_tally(json_object(), &coverage->total), *missed = json_object();
  pw_json_set(object, "non_candidate_share",
              coverage->printed_literals
                  ? pw_json_share(coverage->printed_others, coverage->printed_literals)
                  : json_real(0));
  for (pw_output_miss miss = PW_OUTPUT_MISS_NONE + 1; miss < PW_OUTPUT_MISS_COUNT; miss++)
    set_count(missed, miss_names[miss], coverage->misses[miss]);
  pw_json_set(object, "missed", missed);
  return object;
}

static json_t *files_of(const pw_output_result *result) {
  json_t *files = json_array();
  for (size_t i = 0; i < result->evidence->files.count; i++) {
    const pw_page_file *file = &result->evidence->files.items[i];
    if (!file->name) continue;
    json_t *row = json_pack("{so sb sb}", "file", pw_json_text(file->name), "parsed",
                            file->is_parsed, "included", file->is_included);
    json_array_append_new(files, with_tally(row, &result->coverage.files.items[i]));
  }
  return files;
}

static json_t *literals_of(const pw_output_coverage *coverage, bool is_shard) {
  json_t *literals = json_array(), *name = NULL;
  for (size_t i = 0; i < coverage->candidates.count; i++) {
    const pw_output_candidate *candidate = &coverage->candidates.items[i];
    const pw_page_literal *literal = &candidate->literal;
    json_t *row = json_object();
    bool is_new_file = !i || candidate[-1].file != candidate->file;
    name = is_new_file ? pw_json_text(candidate->file->name) : json_incref(name);
    pw_json_set(row, "file", name);
    set_count(row, "line", literal->line);
    set_count(row, "column", literal->column);
    set_count(row, "end_line", literal->end_line);
    set_count(row, "end_column", literal->end_column);
    pw_json_set(row, "text", pw_json_bytes(literal->bytes, literal->size));
    pw_json_set(row, "reached", json_boolean(literal->is_reached));
    pw_json_set(row, "printed", json_boolean(literal->is_printed));
    if (candidate->miss) pw_json_set(row, "why", json_string(miss_names[candidate->miss]));
    if (candidate->miss)
      pw_json_set(row, "certain",
                  json_boolean(is_shard ? literal->is_unprintable : literal->is_certain));
    if (is_shard && literal->is_certain) pw_json_set(row, "certain_in_shard", json_true());
    if (candidate->culprit) pw_json_set(row, "function", pw_json_text(candidate->culprit));
    json_array_append_new(literals, row);
  }
  return literals;
}

static json_t *causes_of(const pw_output_coverage *coverage) {
  static const char *const kinds[] = {[PW_PAGE_LOSS_UNRESOLVED_INCLUDE] = "unresolved-include",
                                      [PW_PAGE_LOSS_UNDEFINED] = "undefined",
                                      [PW_PAGE_LOSS_UNKNOWN_CALLBACK] = "unknown-callback",
                                      [PW_PAGE_LOSS_ASSUMED] = "assumed",
                                      [PW_PAGE_LOSS_WIDENED] = "widened",
                                      [PW_PAGE_LOSS_SKIPPED] = "widened",
                                      [PW_PAGE_LOSS_ABANDONED] = "widened"};
  json_t *causes = json_array();
  for (size_t i = 0; i < coverage->causes.count; i++) {
    const pw_output_cause *cause = &coverage->causes.items[i];
    json_t *row = json_pack("{ss so}", "kind", kinds[cause->first.kind], "name",
                            pw_json_text(cause->first.text));
    set_count(row, "cost", cause->cost);
    set_count(row, "places", cause->places);
    set_place(row, cause->first.place);
    json_array_append_new(causes, row);
  }
  return causes;
}

static json_t *unseen_of(const pw_page_evidence *evidence) {
  json_t *list = json_array();
  for (size_t i = 0; i < evidence->unseen.count; i++) {
    json_t *row = json_pack("{so}", "what", pw_json_text(evidence->unseen.items[i].text));
    set_place(row, evidence->unseen.items[i].place);
    json_array_append_new(list, row);
  }
  return list;
}

static json_t *stop_of(pw_page_stop stop) {
  json_t *object = json_object();
  set_place(object, stop.place);
  pw_json_set(object, "advice", pw_json_text(stop.advice));
  return object;
}

static json_t *entries_of(const pw_output_result *result) {
  const pw_page_evidence *evidence = result->evidence;
  static const char *const states[] = {[PW_PAGE_ENTRY_NOT_RUN] = "not-run",
                                       [PW_PAGE_ENTRY_CUT] = "cut",
                                       [PW_PAGE_ENTRY_WIDENED] = "widened",
                                       [PW_PAGE_ENTRY_DONE] = "done",
                                       [PW_PAGE_ENTRY_UNPARSED] = "does-not-parse"};
  json_t *entries = json_array();
  for (size_t i = 0; i < evidence->entries.count; i++) {
    const pw_page_entry *entry = &evidence->entries.items[i];
    json_t *row =
        json_pack("{so ss}", "file", pw_json_text(entry->name), "state", states[entry->state]);
    set_count(row, "targets", entry->targets);
    set_count(row, "steps", entry->steps);
    pw_document_set_seconds(row, "seconds", entry->model_seconds);
    if (i < result->pages.count)
      pw_json_set(row, "markup", json_boolean(result->pages.items[i].has_markup));
    /* A part of other pages is meant to end at once if it is asked for alone. */
    if (entry->stop.place.file && !result->is_provisional &&
        !result->application->is_fragment(result->application, i))
      pw_json_set(row, "stop", stop_of(entry->stop));
    json_array_append_new(entries, row);
  }
  return entries;
}

/* A line and column of the page, which only moves forward. */
typedef struct cursor {
  size_t offset, line, line_start;
} cursor;

static json_t *position_at(const pw_text *page, cursor *at, size_t offset) {
  for (; at->offset < offset; at->offset++) {
    if (page->bytes[at->offset] != '\n') continue;
    at->line++;
    at->line_start = at->offset + 1;
  }
  json_t *object = json_object();
  set_count(object, "offset", offset);
  set_count(object, "page_line", at->line + 1);
  set_count(object, "page_column", offset - at->line_start + 1);
  return object;
}

static json_t *difference_of(const pw_match_result *match, const pw_text *page) {
  size_t offset = match->difference.offset;
  json_t *object = position_at(page, &(cursor){0}, offset);
  pw_json_set(
      object, "found",
      pw_json_bytes(pw_text_string(page) + offset, PW_MIN(page->size - offset, LONGEST_FOUND)));
  pw_json_set(object, "expected", pw_json_text(match->difference.text));
  pw_json_set(object, "unknown", pw_json_text(match->difference.unknown));
  set_place(object, match->difference.place);
  return object;
}

static json_t *match_of(const pw_output_result *result) {
  const pw_match_result *match = result->match.best;
  const pw_text *page = result->match.page;
  json_t *object = json_pack("{so so}", "page", pw_json_text(result->match.page_name), "entry",
                             pw_json_text(result->match.entry));
  json_t *parts = json_array();
  bool matches = match->answer == PW_MATCH_MATCHES;
  pw_json_set(object, "matched",
              match->answer == PW_MATCH_UNDECIDED ? json_null() : json_boolean(matches));
  set_count(object, "relaxed", match->relaxed);
  pw_json_set(object, "best", json_boolean(matches && match->is_best));
  pw_json_set(object, "only_unknowns",
              json_boolean(matches && pw_match_is_only_unknowns(match, page)));
  set_count(object, "bytes", page->size);
  set_count(object, "literal_bytes", match->literal_bytes);
  pw_json_set(object, "literal_share", pw_json_share(match->literal_bytes, page->size));
  pw_json_set(object, "difference",
              match->answer == PW_MATCH_DIFFERS ? difference_of(match, page) : json_null());
  cursor at = {0};
  for (size_t i = 0; i < match->parts.count; i++) {
    const pw_match_part *part = &match->parts.items[i];
    json_t *row = position_at(page, &at, part->offset);
    set_count(row, "size", part->size);
    pw_json_set(row, "text", pw_json_bytes(page->bytes + part->offset, part->size));
    pw_json_set(row, "unknown", pw_json_text(part->unknown));
    set_place(row, part->place);
    json_array_append_new(parts, row);
  }
  pw_json_set(object, "parts", parts);
  return object;
}

static void set_application(json_t *document, const pw_application *application) {
  pw_json_set(document, "language", json_string(application->language->name));
  pw_json_set(document, "path", pw_json_text(application->path));
  char *root = pw_memory_copy(application->path, strlen(application->path));
  pw_json_set(document, "root", pw_json_text(application->is_one_file ? dirname(root) : root));
  free(root);
}

json_t *pw_report_output(const pw_output_result *result, const json_t *baseline,
                         pw_ledger *ledger) {
  static const pw_stop_reason stop_reasons[] = {
      [PW_LIMIT_TIME] = PW_STOP_TIME, [PW_LIMIT_MEMORY] = PW_STOP_MEMORY};
  json_t *document = pw_document_new("output");
  set_application(document, result->application);
  pw_json_set(document, "counted", json_string(result->coverage.counts_all ? "all" : "markup"));
  pw_stop_reason_set(document, stop_reasons[result->evidence->limit]);
  pw_json_set(document, "interrupted", json_boolean(result->is_interrupted));
  pw_json_set(document, "seconds", json_object());
  pw_json_set(document, "coverage", coverage_of(&result->coverage));
  pw_json_set(document, "findings", json_array());
  pw_json_set(document, "causes", causes_of(&result->coverage));
  pw_json_set(document, "entries", entries_of(result));
  pw_json_set(document, "files", files_of(result));
  pw_json_set(document, "literals", literals_of(&result->coverage, result->application->is_shard));
  pw_json_set(document, "unseen", unseen_of(result->evidence));
  pw_report_templates(document, result->evidence);
  if (result->match.best) pw_json_set(document, "match", match_of(result));
  if (result->checks) pw_report_checks(document, result, baseline, ledger);
  pw_misses_conclude(document, !result->application->is_shard && !result->is_provisional &&
                                   !result->match.page && !result->evidence->limit);
  return document;
}
