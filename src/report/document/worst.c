#include "report/document/worst.h"
#include "report/document/document.h"
#include "report/document/finding.h"
#include "report/document/inputs.h"
#include "report/document/timing.h"
#include "report/document/triage.h"

#include <math.h>

static json_t *cost(uint64_t value) {
  return value == PW_NO_COST ? json_null() : pw_json_unsigned(value);
}

static json_t *prediction(double value) {
  if (!isfinite(value) || value < 0) return json_null();
  return value < 0x1p53 ? json_integer(llround(value)) : json_real(value);
}

static json_t *costs(const pw_worst_question *question, const pw_worst_answer *answer) {
  bool found = answer->found, verified = answer->verified_size;
  json_t *object = json_object();
  pw_json_set(object, "unit", pw_json_text(question->cost_unit));
  pw_json_set(object, "measured", cost(found ? answer->measured : PW_NO_COST));
  pw_json_set(object, "predicted", prediction(found || verified ? answer->predicted : -1));
  pw_json_set(object, "random", cost(found ? answer->random : PW_NO_COST));
  pw_json_set(object, "verified", cost(verified ? answer->verified_cost : PW_NO_COST));
  pw_json_set(object, "verified_random", cost(verified ? answer->verified_random : PW_NO_COST));
  return object;
}

static json_t *model(const pw_worst_answer *answer) {
  json_t *lines = json_array();
  for (size_t i = 0; i < answer->model_text.count; i++)
    json_array_append_new(lines, pw_json_text(answer->model_text.items[i]));
  return json_pack("{so so ss?}", "predicates", pw_json_unsigned(answer->predicates), "text", lines,
                   "satisfiability", answer->satisfiability);
}

static json_t *points(const pw_cost_points *all) {
  json_t *list = json_array();
  for (size_t i = 0; i < all->count; i++) {
    const pw_cost_point *point = &all->items[i];
    json_array_append_new(list, json_pack("{so so so sb}", "size", pw_json_unsigned(point->size),
                                          "cost", cost(point->cost), "random", cost(point->random),
                                          "exhaustive", point->exhaustive));
  }
  return list;
}

static json_t *race(const pw_worst_result *result) {
  if (!result->race.count) return json_null();
  json_t *list = json_array();
  for (size_t i = 0; i < result->race.count; i++)
    json_array_append_new(list,
                          json_pack("{so so}", "name", pw_json_text(result->race.items[i].name),
                                    "cost", cost(result->race.items[i].cost)));
  return json_pack("{so so}", "size", pw_json_unsigned(result->race_size), "contenders", list);
}

static json_t *profile(const pw_worst_answer *answer) {
  const size_t most_lines = 10;
  if (!answer->hottest.count) return json_null();
  json_t *list = json_array();
  for (size_t i = 0; i < PW_MIN(answer->hottest.count, most_lines); i++) {
    json_t *line = pw_report_quoted_place(answer->hottest.items[i].place);
    pw_json_set(line, "cost", cost(answer->hottest.items[i].cost));
    if (answer->hottest.items[i].regex)
      pw_json_set(line, "regex", pw_json_text(answer->hottest.items[i].regex));
    json_array_append_new(list, line);
  }
  json_t *rest = json_array();
  for (size_t i = most_lines; i < answer->hottest.count; i++) {
    json_t *line = pw_report_place(answer->hottest.items[i].place);
    pw_json_set(line, "cost", cost(answer->hottest.items[i].cost));
    json_array_append_new(rest, line);
  }
  return json_pack("{so so so so}", "size", pw_json_unsigned(answer->profile_size), "total",
                   cost(answer->profile_total), "lines", list, "rest", rest);
}

static json_t *stage_times(const pw_worst_result *result) {
  const struct {
    const char *name;
    double seconds;
  } stages[] = {{"explore", result->seconds.explore},
                {"model", result->seconds.model},
                {"predict", result->seconds.predict},
                {"verify", result->seconds.verify}};
  json_t *object = json_object();
  for (size_t i = 0; i < PW_COUNT(stages); i++)
    pw_document_set_seconds(object, stages[i].name, stages[i].seconds);
  if (result->search.first_loop_seconds > 0)
    pw_document_set_seconds(object, "first_loop", result->search.first_loop_seconds);
  return object;
}

static void set_question(json_t *document, const pw_worst_question *question) {
  pw_document_set_program(document, question->language, question->files, question->file_count,
                          question->call);
  pw_json_set(document, "size", pw_json_unsigned(question->size));
  pw_json_set(document, "seed", pw_json_unsigned(question->seed));
}

static json_t *growth(pw_growth class) { return json_string(pw_growth_spell(class).text); }

static json_t *violation(const pw_finding *finding) {
  json_t *object = pw_report_finding(finding);
  pw_report_set_verdict(object, finding, "untried");
  return object;
}

static json_t *confirmed(pw_verdict verdict) {
  bool is_decided = verdict == PW_VERDICT_CONFIRMED || verdict == PW_VERDICT_REFUTED;
  return is_decided ? json_boolean(verdict == PW_VERDICT_CONFIRMED) : json_null();
}

static void set_outcome(json_t *document, const pw_worst_answer *answer) {
  bool found = answer->found;
  pw_json_set(document, "found", json_boolean(found));
  pw_json_set(document, "why_not", pw_json_text(found ? NULL : answer->why_not.message));
  pw_json_set(document, "method", pw_json_text(found ? answer->method : NULL));
  pw_json_set(document, "baseline", pw_json_text(found ? answer->baseline : NULL));
  pw_json_set(document, "proven", json_boolean(found && answer->proven));
  pw_json_set(document, "confirmed", confirmed(answer->verdict));
  pw_json_set(document, "growth", growth(answer->growth));
  pw_json_set(document, "verified_size", pw_json_unsigned(answer->verified_size));
}

static void set_answer(json_t *document, const pw_worst_question *question,
                       const pw_worst_answer *answer) {
  set_outcome(document, answer);
  pw_json_set(document, "cost", costs(question, answer));
  pw_json_set(document, "timing", pw_report_timing(&answer->timing));
  pw_json_set(document, "model", model(answer));
  pw_json_set(document, "curve", points(&answer->curve));
  pw_json_set(document, "profile", profile(answer));
}

static json_t *others(const pw_worst_question *question, const pw_worst_result *result) {
  json_t *list = json_array();
  for (size_t i = 0; i < result->others.count; i++) {
    json_t *other = json_object();
    set_answer(other, question, &result->others.items[i]);
    pw_report_inputs(other, &result->others.items[i].inputs);
    json_array_append_new(list, other);
  }
  return list;
}

static json_t *slow_loop(const pw_worst_question *question, const pw_slow_loop *loop,
                         const pw_worst_answer *answer, json_t *with_inputs) {
  pw_error message;
  pw_error_set(&message, "the work here grows as %s, faster than the limit of %s",
               pw_growth_spell(loop->growth).text, pw_growth_spell(question->max_growth).text);
  pw_finding finding = {.kind = "max-growth",
                        .place = loop->place,
                        .message = message.message,
                        .verdict =
                            answer->verified_size ? PW_VERDICT_CONFIRMED : PW_VERDICT_UNDECIDED};
  json_t *object = json_object();
  set_answer(object, question, answer);
  json_object_update_new(object, violation(&finding));
  pw_json_set(object, "reason", pw_json_text(loop->function));
  pw_json_set(object, "loop",
              json_pack("{so so so}", "growth", growth(loop->growth), "size",
                        cost(loop->turns.size ? loop->turns.size : PW_NO_COST), "turns",
                        cost(loop->turns.cost)));
  pw_json_set(object, "folder",
              loop->answer ? json_sprintf("loop-%zu", loop->answer + 1) : json_string("."));
  if (with_inputs)
    json_object_update(object, with_inputs);
  else
    pw_report_inputs(object, &answer->inputs);
  return object;
}

/* If no loop explains why the answer grows too fast, its hottest line stands for one. */
static json_t *slow_loops(const pw_worst_question *question, const pw_worst_result *result,
                          json_t *inputs) {
  json_t *list = json_array();
  if (result->violation.kind && !result->is_explained) {
    pw_slow_loop whole = {.place = result->violation.place,
                          .growth = result->answer.growth,
                          .turns.cost = PW_NO_COST};
    if (!whole.place.file && question->file_count) whole.place.file = question->files[0];
    json_array_append_new(list, slow_loop(question, &whole, &result->answer, inputs));
  }
  for (size_t i = 0; i < result->loops.count; i++) {
    const pw_slow_loop *loop = &result->loops.items[i];
    json_array_append_new(
        list, loop->answer
                  ? slow_loop(question, loop, &result->loop_answers.items[loop->answer - 1], NULL)
                  : slow_loop(question, loop, &result->answer, inputs));
  }
  return list;
}

/* `exceeded` is null where the growth could not be judged. Loops that are accepted do not count. */
static json_t *growth_limit(const pw_worst_question *question, const pw_worst_result *result,
                            const json_t *findings) {
  pw_growth limit = question->max_growth;
  if (limit.kind == PW_GROWTH_UNKNOWN) return json_null();
  bool exceeded = json_array_size(findings) > 0;
  bool judged =
      exceeded || (result->answer.found && result->answer.growth.kind != PW_GROWTH_UNKNOWN &&
                   !question->has_gaps);
  json_t *first = exceeded ? json_object() : json_null();
  static const char *const keys[] = {"kind", "file", "line", "message", "confirmed", "replay"};
  for (size_t i = 0; exceeded && i < PW_COUNT(keys); i++)
    json_object_set(first, keys[i], json_object_get(json_array_get(findings, 0), keys[i]));
  return json_pack("{so so so}", "limit", growth(limit), "exceeded",
                   judged ? json_boolean(exceeded) : json_null(), "finding", first);
}

static json_t *search(const pw_search_figures *figures) {
  if (!figures->runs) return json_null();
  return json_pack("{so so ss so so}", "patterns", pw_json_unsigned(figures->patterns), "runs",
                   pw_json_unsigned(figures->runs), "unit",
                   figures->counts_lines ? "lines" : "edges", "covered",
                   pw_json_unsigned(figures->covered), "total",
                   figures->counts_lines ? json_null() : pw_json_unsigned(figures->edges));
}

json_t *pw_report_worst(const pw_worst_question *question, const pw_worst_result *result) {
  static const pw_inputs no_inputs;
  json_t *document = pw_document_new("worst");
  set_question(document, question);
  set_answer(document, question, &result->answer);
  pw_json_set(document, "max_growth", json_null());
  pw_json_set(document, "search", search(&result->search));
  pw_json_set(document, "samples", points(&result->samples));
  pw_json_set(document, "race", race(result));
  pw_json_set(document, "seconds", stage_times(result));
  pw_document_set_solver(document, &result->solver);
  pw_json_set(document, "learned", result->learned ? json_incref(result->learned) : json_null());
  pw_json_set(document, "others", others(question, result));
  /* Inputs come last, so that the head of a large file holds all the rest. */
  json_t *inputs = json_object();
  pw_report_inputs(inputs, result->answer.found ? &result->answer.inputs : &no_inputs);
  pw_json_set(document, "findings", slow_loops(question, result, inputs));
  pw_triage_apply(document, question->baseline, NULL);
  pw_json_set(document, "max_growth",
              growth_limit(question, result, json_object_get(document, "findings")));
  json_object_update_new(document, inputs);
  return document;
}
