#include "report/document/bugs.h"
#include "report/document/document.h"
#include "report/document/finding.h"
#include "report/document/inputs.h"
#include "report/document/order.h"

#include <assert.h>

enum { MOST_FRAMES = 64 };

static json_t *base64(const pw_text *text) {
  pw_text encoded = {0};
  pw_text_add_base64(&encoded, text->bytes, text->size);
  json_t *string = json_string_nocheck(pw_text_string(&encoded));
  pw_text_free(&encoded);
  return string;
}

static void set_input(json_t *object, const pw_witness *witness) {
  if (witness->call) pw_json_set(object, "call", pw_json_text(witness->call));
  if (witness->encoding.size) pw_json_set(object, "encoding", base64(&witness->encoding));
  if (witness->inputs) pw_report_inputs(object, witness->inputs);
  pw_json_set(object, "confirmed", json_boolean(witness->finding.verdict == PW_VERDICT_CONFIRMED));
}

static json_t *fault(const pw_witness *witness) {
  json_t *object = pw_report_finding(&witness->finding);
  pw_json_set(object, "reason", pw_json_text(*witness->reason ? witness->reason : NULL));
  return object;
}

static json_t *stack(const pw_witness *witness) {
  json_t *frames = json_array();
  for (size_t i = 0; i < PW_MIN(witness->stack.count, MOST_FRAMES); i++) {
    json_t *frame = json_pack("{so}", "function", pw_json_text(witness->stack.items[i].function));
    json_object_update_new(frame, pw_report_place(witness->stack.items[i].place));
    json_array_append_new(frames, frame);
  }
  return frames;
}

static json_t *schedule(const pw_witness *witness) {
  json_t *steps = json_array();
  for (size_t i = 0; i < witness->schedule.count; i++) {
    const pw_schedule_step *step = &witness->schedule.items[i];
    json_t *object = json_pack("{so so}", "process", pw_json_text(step->actor), "action",
                               pw_json_text(step->action));
    json_object_update_new(object, pw_report_quoted_place(step->place));
    json_array_append_new(steps, object);
  }
  return steps;
}

static json_t *bounds(uint64_t size, uint32_t depth) {
  if (!size && !depth) return json_null();
  return json_pack("{so so}", "size", size ? pw_json_unsigned(size) : json_null(), "depth",
                   depth ? json_integer(depth) : json_null());
}

static void set_standing(json_t *object, const pw_witness *witness) {
  pw_json_set(object, "raised_on_purpose", json_boolean(witness->raised_on_purpose));
  pw_json_set(object, "caveat", pw_json_text(pw_order_caveat_name(witness->caveat)));
  pw_json_set(object, "cause", pw_json_text(witness->cause));
  pw_json_set(object, "folded", json_false());
}

static json_t *finding(const pw_bug *found, bool confirms) {
  const pw_witness *witness = found->witness;
  pw_finding shared = witness->finding;
  if (witness->unplayable) shared.observed = witness->unplayable;
  json_t *object = fault(witness), *also = json_array();
  json_object_update_new(object, pw_report_quoted_place(shared.place));
  pw_json_set(object, "stack", stack(witness));
  if (witness->schedule.count) pw_json_set(object, "schedule", schedule(witness));
  pw_json_set(object, "remarks", pw_report_remarks(&shared, pw_report_quoted_place));
  set_input(object, witness);
  pw_report_set_verdict(object, &shared,
                        witness->unplayable ? "unplayable"
                        : confirms          ? "untried"
                                            : "off");
  if (witness->may_be_intended) set_standing(object, witness);
  pw_json_set(object, "paths", pw_json_unsigned(found->paths));
  pw_json_set(object, "found_after", json_real(found->found_after));
  pw_json_set(object, "beyond", bounds(found->size, found->depth));
  for (size_t i = 0; i < found->also.count; i++) {
    json_t *other = json_object();
    set_input(other, found->also.items[i]);
    /* Inputs that are made at run time may differ in shape from one path to another. */
    if (json_equal(json_object_get(other, "shapes"), json_object_get(object, "shapes")))
      json_object_del(other, "shapes");
    json_array_append_new(also, other);
  }
  pw_json_set(object, "also", also);
  return object;
}

static json_t *findings(const pw_bug_list *all, bool confirms) {
  json_t *list = json_array();
  for (size_t i = 0; i < all->count; i++)
    json_array_append_new(list, finding(&all->items[i], confirms));
  return list;
}

static json_t *failing(const pw_witnesses *all) {
  json_t *list = json_array();
  for (size_t i = 0; i < all->count; i++) {
    json_t *object = fault(all->items[i]);
    set_input(object, all->items[i]);
    json_object_del(object, "shapes");
    json_array_append_new(list, object);
  }
  return list;
}

pw_stop_reason pw_report_stop_reason(unsigned cuts) {
  static const pw_cut causes[] = {[PW_STOP_DEPTH] = PW_CUT_DEPTH,
                                  [PW_STOP_SOLVER] = PW_CUT_SOLVER,
                                  [PW_STOP_UNSUPPORTED] = PW_CUT_UNSUPPORTED,
                                  [PW_STOP_MEMORY] = PW_CUT_MEMORY,
                                  [PW_STOP_TIME] = PW_CUT_TIME};
  pw_stop_reason greatest = PW_STOP_NONE;
  for (pw_stop_reason reason = PW_STOP_NONE; reason < PW_COUNT(causes); reason++)
    if (cuts & causes[reason]) greatest = reason;
  assert(greatest != PW_STOP_NONE || !cuts);
  return greatest;
}

static void set_tally(json_t *object, pw_tally tally) {
  pw_json_set(object, "paths", pw_json_unsigned(tally.paths));
  pw_stop_reason_set(object, pw_report_stop_reason(tally.cuts));
}

static json_t *entries(const pw_bugs_result *result) {
  json_t *list = json_array();
  for (size_t i = 0; i < result->entries.count; i++) {
    json_t *entry = json_pack("{so}", "name", pw_json_text(result->entries.items[i].name));
    set_tally(entry, result->entries.items[i].tally);
    json_array_append_new(list, entry);
  }
  return list;
}

static json_t *coverage(const pw_line_hits *lines) {
  if (!lines->count) return json_null();
  json_t *files = json_array();
  size_t all_covered = 0;
  for (size_t start = 0, end = 0; start < lines->count; start = end) {
    const char *file = lines->items[start].place.file;
    json_t *hit = json_array(), *missed = json_array();
    for (; end < lines->count && lines->items[end].place.file == file; end++)
      json_array_append_new(lines->items[end].hit ? hit : missed,
                            json_integer(lines->items[end].place.line));
    size_t covered = json_array_size(hit);
    all_covered += covered;
    json_array_append_new(files,
                          json_pack("{so so so so so}", "file", pw_json_text(file), "lines",
                                    pw_json_unsigned(end - start), "covered",
                                    pw_json_unsigned(covered), "hit", hit, "missed", missed));
  }
  return json_pack("{so so so}", "lines", pw_json_unsigned(lines->count), "covered",
                   pw_json_unsigned(all_covered), "files", files);
}

static json_t *fuzzing(const pw_fuzzing *figures) {
  static const char *const sides[PW_SIDE_COUNT] = {"search", "mutation", "solving", "checking"};
  static const char *const origins[PW_ORIGIN_COUNT] = {NULL,     "havoc",  "substitution", "repair",
                                                       "solver", "search", "corpus"};
  if (!figures->runs) return json_null();
  json_t *seconds = json_object(), *seeds = json_object(), *history = json_array();
  for (pw_side side = 0; side < PW_SIDE_COUNT; side++)
    pw_document_set_seconds(seconds, sides[side], figures->seconds[side]);
  for (pw_origin origin = PW_ORIGIN_HAVOC; origin < PW_ORIGIN_COUNT; origin++)
    pw_json_set(seeds, origins[origin], pw_json_unsigned(figures->seeds[origin]));
  for (size_t i = 0; i < figures->history.count; i++) {
    json_t *point = json_object();
    pw_document_set_seconds(point, "seconds", figures->history.items[i].seconds);
    pw_json_set(point, "covered", pw_json_unsigned(figures->history.items[i].covered));
    json_array_append_new(history, point);
  }
  return json_pack("{so sb so so so so so so}", "runs", pw_json_unsigned(figures->runs),
                   "interpreted", figures->is_interpreted, "edges",
                   pw_json_unsigned(figures->edges), "covered", pw_json_unsigned(figures->covered),
                   "corpus", pw_json_unsigned(figures->corpus), "seeds", seeds, "seconds", seconds,
                   "history", history);
}

static json_t *stage_times(const pw_bugs_result *result) {
  json_t *object = json_object();
  pw_document_set_seconds(object, "explore", result->seconds.explore);
  pw_document_set_seconds(object, "simplify", result->seconds.simplify);
  pw_document_set_seconds(object, "confirm", result->seconds.confirm);
  return object;
}

json_t *pw_report_bugs(const pw_bugs_question *question, const pw_bugs_result *result) {
  const pw_bugs_options *options = question->options;
  json_t *document = pw_document_new("bugs");
  pw_document_set_program(document, question->language, question->files, question->file_count,
                          question->call);
  pw_json_set(document, "size", pw_json_unsigned(options->size));
  pw_json_set(document, "depth", options->depth ? json_integer(options->depth) : json_null());
  set_tally(document, result->tally);
  pw_json_set(document, "findings", findings(&result->findings, options->confirm));
  pw_json_set(document, "unconfirmed", findings(&result->unconfirmed, options->confirm));
  if (options->max_inputs) pw_json_set(document, "failing", failing(&result->failing));
  pw_json_set(document, "entries", entries(result));
  pw_json_set(document, "audit",
              json_pack("{so so}", "runs", pw_json_unsigned(result->audit.runs), "disagreements",
                        pw_json_unsigned(result->audit.disagreements)));
  json_t *beyond = bounds(result->beyond.size, result->beyond.depth);
  pw_json_set(beyond, "paths", pw_json_unsigned(result->beyond.paths));
  pw_json_set(document, "beyond", beyond);
  pw_json_set(document, "fuzzing", fuzzing(&result->fuzzing));
  pw_json_set(document, "coverage", coverage(&result->coverage.lines));
  pw_json_set(document, "seconds", stage_times(result));
  pw_document_set_solver(document, &result->solver);
  return document;
}
