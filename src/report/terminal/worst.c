#include "report/terminal/worst.h"

#include "report/terminal/finding.h"
#include "report/text/unicode.h"

#include <string.h>

enum { MOST_MODEL_LINES = 12, MOST_HOT_LINES = 5, MOST_CONTENDERS = 6, SOURCE_WIDTH = 60 };

static const char *count_at(pw_terminal *out, const json_t *object, const char *key) {
  return pw_terminal_count(out, pw_json_number_at(object, key));
}

static void show_title(pw_terminal *out, const json_t *document) {
  if (!pw_json_has(document, "call")) return;
  pw_terminal_put(out, PW_TERMINAL_STRONG, "%s", pw_json_string_at(document, "call"));
  pw_terminal_put(out, PW_TERMINAL_PLAIN, " at n = %s", count_at(out, document, "size"));
  pw_terminal_end_line(out);
  pw_terminal_end_line(out);
}

static void show_amount(pw_terminal *out, pw_terminal_style style, const json_t *cost,
                        const char *key) {
  static const char calls[] = "calls:";
  const char *unit = pw_json_string_at(cost, "unit");
  bool is_calls = strncmp(unit, calls, strlen(calls)) == 0;
  pw_terminal_put(out, style, "%s %s%s", count_at(out, cost, key), is_calls ? "calls of " : "",
                  is_calls ? unit + strlen(calls) : unit);
}

static void show_beside_random(pw_terminal *out, const json_t *cost, const char *key,
                               const char *random_key) {
  if (!pw_json_has(cost, random_key)) return;
  double random = pw_json_number_at(cost, random_key);
  pw_terminal_row(out, "");
  if (random > 0) {
    double ratio = pw_json_number_at(cost, key) / random;
    if (ratio < 100)
      pw_terminal_put(out, PW_TERMINAL_STRONG, "%.*f times", ratio < 10 ? 2 : 1, ratio);
    else
      pw_terminal_put(out, PW_TERMINAL_STRONG, "%s times", pw_terminal_count(out, ratio));
    pw_terminal_put(out, PW_TERMINAL_PLAIN, " a random input's %s",
                    count_at(out, cost, random_key));
  } else {
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "a random input costs 0");
  }
}

static void show_measured_cost(pw_terminal *out, const json_t *cost) {
  show_amount(out, PW_TERMINAL_STRONG, cost, "measured");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, ", measured by running this input");
  show_beside_random(out, cost, "measured", "random");
}

static void show_predicted_cost(pw_terminal *out, const json_t *document, const json_t *cost) {
  if (pw_json_has(cost, "predicted")) {
    show_amount(out, PW_TERMINAL_STRONG, cost, "predicted");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, ", predicted; this input was not run");
  } else {
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "not known; this input was not run");
  }
  pw_terminal_row(out, "Verified");
  if (!pw_json_has(cost, "verified")) {
    pw_terminal_put(out, PW_TERMINAL_WARNING, "no: no generated input was run on the real runtime");
    return;
  }
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "at n = %s, the largest size really run: ",
                  count_at(out, document, "verified_size"));
  show_amount(out, PW_TERMINAL_PLAIN, cost, "verified");
  show_beside_random(out, cost, "verified", "verified_random");
}

static void show_cost(pw_terminal *out, const json_t *document) {
  const json_t *cost = json_object_get(document, "cost");
  pw_terminal_row(out, "Cost");
  if (pw_json_has(cost, "measured"))
    show_measured_cost(out, cost);
  else
    show_predicted_cost(out, document, cost);
}

static void show_bound(pw_terminal *out, const json_t *document) {
  pw_terminal_row(out, "Bound");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s",
                  json_is_true(json_object_get(document, "proven"))
                      ? "the worst case: every path of this size was explored"
                      : "a lower bound on the worst case: a slower input may exist");
}

static void show_growth(pw_terminal *out, const json_t *document) {
  const json_t *curve = json_object_get(document, "curve");
  size_t count = json_array_size(curve);
  pw_terminal_row(out, "Growth");
  pw_terminal_put(out, PW_TERMINAL_STRONG, "%s", pw_json_string_at(document, "growth"));
  if (count > 1)
    pw_terminal_put(out, PW_TERMINAL_PLAIN, ", from costs at n = %s to %s",
                    count_at(out, json_array_get(curve, 0), "size"),
                    count_at(out, json_array_get(curve, count - 1), "size"));
}

static const char *describe_satisfiability(const char *answer) {
  if (strcmp(answer, "sat") == 0) return "satisfiable";
  return strcmp(answer, "unsat") == 0 ? "unsatisfiable" : "of unknown satisfiability";
}

static void show_method(pw_terminal *out, const json_t *document) {
  const json_t *model = json_object_get(document, "model"), *text = json_object_get(model, "text");
  const char *method = pw_json_string_at(document, "method");
  size_t lines = json_array_size(text);
  bool is_policy = strcmp(method, "policy") == 0;
  bool is_solved_path = is_policy || strcmp(method, "exhaustive") == 0;
  if (!*method && !lines) return;
  pw_terminal_row(out, "Method");
  pw_terminal_put(out, PW_TERMINAL_STRONG, "%s", *method ? method : "attempted");
  if (pw_json_has(document, "baseline"))
    pw_terminal_put(out, PW_TERMINAL_PLAIN, " (%s input)", pw_json_string_at(document, "baseline"));
  double predicates = pw_json_number_at(model, "predicates");
  if (predicates > 0)
    pw_terminal_put(out, PW_TERMINAL_PLAIN, ", %.0f %s%s", predicates,
                    is_policy ? "branch site" : "symbolic predicate", predicates == 1 ? "" : "s");
  if (pw_json_has(model, "satisfiability"))
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "; the %s is %s",
                    is_solved_path ? "path condition" : "prediction",
                    describe_satisfiability(pw_json_string_at(model, "satisfiability")));
  for (size_t i = 0; i < PW_MIN(lines, MOST_MODEL_LINES); i++) {
    const char *line = json_string_value(json_array_get(text, i));
    pw_terminal_row(out, "");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "  %s", line ? line : "");
  }
  if (lines <= MOST_MODEL_LINES) return;
  pw_terminal_row(out, "");
  pw_terminal_put(out, PW_TERMINAL_FAINT, "  and %zu more in --json", lines - MOST_MODEL_LINES);
}

static void show_race(pw_terminal *out, const json_t *race) {
  const json_t *contenders = json_object_get(race, "contenders");
  size_t count = PW_MIN(json_array_size(contenders), MOST_CONTENDERS);
  if (count < 2) return;
  pw_terminal_row(out, "Race");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "at n = %s:", count_at(out, race, "size"));
  for (size_t i = 0; i < count; i++) {
    const json_t *contender = json_array_get(contenders, i);
    if (i && i % 3 == 0) pw_terminal_row(out, "");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s%s %s%s", i && i % 3 == 0 ? "  " : " ",
                    pw_json_string_at(contender, "name"),
                    pw_json_has(contender, "cost") ? count_at(out, contender, "cost") : "failed",
                    i + 1 < count ? ";" : "");
  }
}

/* Without the folder: the full path is in the JSON, and would crowd out the source text. */
static const char *short_place(pw_terminal *out, const json_t *line) {
  const char *file = pw_json_string_at(line, "file"), *slash = strrchr(file, '/');
  if (!*file) return "(no source line)";
  return pw_arena_format(&out->phrases, "%s:%.0f", slash ? slash + 1 : file,
                         pw_json_number_at(line, "line"));
}

static void show_source(pw_terminal *out, const char *source) {
  size_t size = pw_unicode_prefix(source, SOURCE_WIDTH);
  char *shown = pw_arena_copy(&out->phrases, source, size);
  for (char *blank = shown; (blank = strpbrk(blank, "\t\r\n"));) *blank = ' ';
  if (size) pw_terminal_put(out, PW_TERMINAL_PLAIN, "  %s%s", shown, source[size] ? "..." : "");
}

static void show_profile(pw_terminal *out, const json_t *profile) {
  const json_t *lines = json_object_get(profile, "lines");
  double total = pw_json_number_at(profile, "total");
  size_t count = 0, width = 0;
  for (; count < PW_MIN(json_array_size(lines), MOST_HOT_LINES); count++) {
    const json_t *line = json_array_get(lines, count);
    if (count && pw_json_number_at(line, "cost") < total / 100) break;
    size_t length = strlen(short_place(out, line));
    width = PW_MAX(width, length);
  }
  if (!count || total <= 0) return;
  pw_terminal_row(out, "Hottest");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "at n = %s:", count_at(out, profile, "size"));
  for (size_t i = 0; i < count; i++) {
    const json_t *line = json_array_get(lines, i);
    pw_terminal_row(out, "");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%4.0f%%  ",
                    100 * pw_json_number_at(line, "cost") / total);
    pw_terminal_put(out, PW_TERMINAL_FAINT, "%-*s", (int)width, short_place(out, line));
    show_source(out, pw_json_string_at(line, "source"));
    if (!pw_json_has(line, "regex")) continue;
    pw_terminal_row(out, "");
    pw_terminal_put(out, PW_TERMINAL_FAINT, "       in the regular expression");
    show_source(out, pw_json_string_at(line, "regex"));
  }
}

static void show_times(pw_terminal *out, const json_t *seconds) {
  static const char *const stages[][2] = {{"compile", "compile"},
                                          {"explore", "explore"},
                                          {"model", "model build"},
                                          {"predict", "prediction"},
                                          {"verify", "verify"}};
  pw_terminal_row(out, "Time");
  const char *separator = "";
  for (size_t i = 0; i < PW_COUNT(stages); i++) {
    if (!pw_json_has(seconds, stages[i][0])) continue;
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s%s %.2f s", separator, stages[i][1],
                    pw_json_number_at(seconds, stages[i][0]));
    separator = ", ";
  }
}

static void show_largest_sample(pw_terminal *out, const json_t *document) {
  const json_t *samples = json_object_get(document, "samples");
  if (!json_array_size(samples)) return;
  const json_t *last = json_array_get(samples, json_array_size(samples) - 1);
  pw_terminal_row(out, "Explored");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "up to n = %s, where the costliest path found costs %s",
                  count_at(out, last, "size"), count_at(out, last, "cost"));
}

static void show_growth_limit(pw_terminal *out, const json_t *document) {
  const json_t *limit = json_object_get(document, "max_growth");
  if (!json_is_object(limit)) return;
  size_t loops = json_array_size(json_object_get(document, "findings"));
  bool has_accepted = json_array_size(json_object_get(document, "known")) ||
                      json_array_size(json_object_get(document, "ignored"));
  pw_terminal_row(out, "Limit");
  if (!pw_json_has(limit, "exceeded"))
    pw_terminal_put(out, PW_TERMINAL_WARNING, "could not be judged against");
  else if (loops)
    pw_terminal_put(out, PW_TERMINAL_ERROR, "exceeded: %zu loop%s grow%s faster than", loops,
                    pw_terminal_plural((double)loops), loops == 1 ? "s" : "");
  else if (json_is_true(json_object_get(limit, "exceeded")))
    pw_terminal_put(out, PW_TERMINAL_ERROR, "exceeded: this input grows faster than");
  else
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "kept: no %s was found that grows faster than",
                    has_accepted ? "other loop" : "input");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, " %s", pw_json_string_at(limit, "limit"));
  pw_terminal_show_set_aside(out, document);
}

static void show_search(pw_terminal *out, const json_t *search) {
  if (!json_is_object(search)) return;
  pw_terminal_row(out, "Search");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s patterns reached %s",
                  count_at(out, search, "patterns"), count_at(out, search, "covered"));
  if (pw_json_has(search, "total"))
    pw_terminal_put(out, PW_TERMINAL_PLAIN, " of %s", count_at(out, search, "total"));
  pw_terminal_put(out, PW_TERMINAL_PLAIN, " %s", pw_json_string_at(search, "unit"));
}

static void show_timing(pw_terminal *out, const json_t *answer) {
  if (!pw_json_has(answer, "timing")) return;
  pw_terminal_row(out, "Takes");
  pw_terminal_put(out, PW_TERMINAL_STRONG, "%s",
                  pw_json_string_at(json_object_get(answer, "timing"), "text"));
}

static void show_input(pw_terminal *out, const char *label, const json_t *answer) {
  pw_terminal_inputs(out, label, json_object_get(answer, "inputs"),
                     json_object_get(answer, "shapes"), NULL);
  show_cost(out, answer);
  show_timing(out, answer);
}

static void show_others(pw_terminal *out, const json_t *others) {
  for (size_t i = 0; i < json_array_size(others); i++) {
    const json_t *other = json_array_get(others, i);
    pw_terminal_end_line(out);
    pw_terminal_end_line(out);
    show_input(out, pw_arena_format(&out->phrases, "Input %zu", i + 2), other);
    show_growth(out, other);
    show_profile(out, json_object_get(other, "profile"));
  }
}

/* A pattern says more than the start of its input does. */
static void show_loop_input(pw_terminal *out, const json_t *loop) {
  const json_t *text = json_object_get(json_object_get(loop, "model"), "text");
  if (strcmp(pw_json_string_at(loop, "method"), "search") != 0) {
    pw_terminal_inputs(out, "Input", json_object_get(loop, "inputs"),
                       json_object_get(loop, "shapes"), NULL);
    return;
  }
  for (size_t i = 0; i < json_array_size(text); i++) {
    const char *line = json_string_value(json_array_get(text, i));
    pw_terminal_row(out, i ? "" : "Input");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", line ? line : "");
  }
}

static void show_loops(pw_terminal *out, const json_t *loops) {
  for (size_t i = 0; i < json_array_size(loops); i++) {
    const json_t *loop = json_array_get(loops, i);
    pw_terminal_end_line(out);
    pw_terminal_end_line(out);
    pw_terminal_row(out, pw_arena_format(&out->phrases, "Loop %zu", i + 1));
    pw_terminal_put(out, PW_TERMINAL_ERROR, "%s",
                    pw_json_string_at(json_object_get(loop, "loop"), "growth"));
    pw_terminal_put(out, PW_TERMINAL_PLAIN, " at %s", pw_terminal_place(out, loop));
    if (json_is_false(json_object_get(loop, "confirmed")))
      pw_terminal_put(out, PW_TERMINAL_WARNING, ", not verified on the real runtime");
    if (pw_json_has(loop, "source")) pw_terminal_row(out, "");
    show_source(out, pw_json_string_at(loop, "source"));
    show_loop_input(out, loop);
    show_timing(out, loop);
  }
}

void pw_terminal_show_worst(pw_terminal *out, const json_t *document) {
  show_title(out, document);
  if (json_is_true(json_object_get(document, "found"))) {
    show_input(out, "Input", document);
    show_bound(out, document);
    show_growth(out, document);
    show_growth_limit(out, document);
  } else {
    pw_terminal_row(out, "Input");
    pw_terminal_put(out, PW_TERMINAL_WARNING, "none found");
    show_largest_sample(out, document);
    if (pw_json_number_at(document, "verified_size") > 0) {
      show_cost(out, document);
      show_growth(out, document);
    }
  }
  show_method(out, document);
  show_search(out, json_object_get(document, "search"));
  show_race(out, json_object_get(document, "race"));
  show_profile(out, json_object_get(document, "profile"));
  show_times(out, json_object_get(document, "seconds"));
  show_others(out, json_object_get(document, "others"));
  show_loops(out, json_object_get(document, "findings"));
  pw_terminal_end_line(out);
}
