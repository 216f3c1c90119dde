#include "report/terminal/bugs.h"

#include "report/document/order.h"
#include "report/terminal/finding.h"

#include <string.h>

enum {
  MOST_STEPS = 40,
  MOST_FRAMES = 8,
  MOST_OTHERS = 3,
  MOST_FILES = 8,
  MOST_MISSED = 12,
  MOST_ENTRIES = 12
};
enum { MOST_FOLDED = 8 };

static void show_input(pw_terminal *out, const char *label, const json_t *witness,
                       const json_t *shapes) {
  if (pw_json_has(witness, "call")) {
    pw_terminal_row(out, label);
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", pw_json_string_at(witness, "call"));
  } else {
    if (pw_json_has(witness, "shapes")) shapes = json_object_get(witness, "shapes");
    pw_terminal_inputs(out, label, json_object_get(witness, "inputs"), shapes, ", ");
  }
}

static void show_others(pw_terminal *out, const json_t *finding) {
  const json_t *also = json_object_get(finding, "also");
  size_t shown = PW_MIN(json_array_size(also), MOST_OTHERS);
  for (size_t i = 0; i < shown; i++)
    show_input(out, i ? "" : "Also", json_array_get(also, i), json_object_get(finding, "shapes"));
  double rest = pw_json_number_at(finding, "paths") - 1 - (double)shown;
  if (!shown || rest <= 0) return;
  pw_terminal_row(out, "");
  pw_terminal_put(out, PW_TERMINAL_FAINT, "and %s more path%s", pw_terminal_count(out, rest),
                  pw_terminal_plural(rest));
}

static void show_stack(pw_terminal *out, const json_t *stack) {
  size_t count = json_array_size(stack);
  for (size_t i = 0; count > 1 && i < PW_MIN(count, MOST_FRAMES); i++) {
    const json_t *frame = json_array_get(stack, i);
    pw_terminal_row(out, i ? "" : "Stack");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", pw_json_string_at(frame, "function"));
    if (!pw_json_has(frame, "file")) continue;
    pw_terminal_put(out, PW_TERMINAL_FAINT, "%s", pw_json_has(frame, "function") ? " at " : "");
    pw_terminal_put(out, PW_TERMINAL_FAINT, "%s", pw_terminal_place(out, frame));
  }
  if (count <= MOST_FRAMES) return;
  pw_terminal_row(out, "");
  pw_terminal_put(out, PW_TERMINAL_FAINT, "...");
}

/* A long one is shown by its end, where the failure is. */
static void show_schedule(pw_terminal *out, const json_t *schedule) {
  size_t count = json_array_size(schedule), first = count - PW_MIN(count, MOST_STEPS);
  if (first) {
    pw_terminal_row(out, "Schedule");
    pw_terminal_put(out, PW_TERMINAL_FAINT, "after %zu more, which --json lists", first);
  }
  for (size_t i = first; i < count; i++) {
    const json_t *step = json_array_get(schedule, i);
    pw_terminal_row(out, i ? "" : "Schedule");
    pw_terminal_put(out, PW_TERMINAL_FAINT, "%2zu. ", i + 1);
    pw_terminal_put(out, PW_TERMINAL_STRONG, "%s ", pw_json_string_at(step, "process"));
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", pw_json_string_at(step, "action"));
    if (pw_json_has(step, "file"))
      pw_terminal_put(out, PW_TERMINAL_FAINT, " at %s", pw_terminal_place(out, step));
  }
}

static void show_remarks(pw_terminal *out, const json_t *remarks) {
  for (size_t i = 0; i < json_array_size(remarks); i++) {
    const json_t *remark = json_array_get(remarks, i);
    pw_terminal_row(out, i ? "" : "Note");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s: ", pw_json_string_at(remark, "text"));
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", pw_terminal_place(out, remark));
    pw_terminal_put(out, PW_TERMINAL_FAINT, "  %s", pw_json_string_at(remark, "source"));
  }
}

static void show_replay(pw_terminal *out, const json_t *replay) {
  static const struct {
    const char *status, *text;
  } texts[] = {{"confirmed", "confirmed on the real runtime"},
               {"refuted", "did not fail this way on the real runtime"},
               {"unplayable", "not run on the real runtime"},
               {"untried", "not confirmed: no real run gave an answer"},
               {"off", "not run, as --no-confirm asks"}};
  for (size_t i = 0; i < PW_COUNT(texts); i++) {
    if (strcmp(pw_json_string_at(replay, "status"), texts[i].status) != 0) continue;
    pw_terminal_row(out, "Replay");
    pw_terminal_put(out, i ? PW_TERMINAL_WARNING : PW_TERMINAL_PLAIN, "%s", texts[i].text);
    if (pw_json_has(replay, "detail"))
      pw_terminal_put(out, PW_TERMINAL_PLAIN, ": %s", pw_json_string_at(replay, "detail"));
  }
}

/* A message may have several lines, as an exception's often does. */
static void show_message(pw_terminal *out, const json_t *finding) {
  const char *line = pw_json_string_at(finding, "message");
  if (strcmp(line, pw_json_string_at(finding, "kind")) == 0) return;
  for (const char *label = "Message"; *line; line += strspn(line, "\n"), label = "") {
    size_t length = strcspn(line, "\n");
    pw_terminal_row(out, label);
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%.*s", (int)length, line);
    line += length;
  }
}

static void show_bounds(pw_terminal *out, const json_t *beyond) {
  static const char *const keys[] = {"size", "depth"};
  for (size_t i = 0; i < PW_COUNT(keys); i++)
    if (pw_json_has(beyond, keys[i]))
      pw_terminal_put(out, PW_TERMINAL_PLAIN, " --%s %.0f", keys[i],
                      pw_json_number_at(beyond, keys[i]));
}

static void show_folded(pw_terminal *out, const json_t *leader, const json_t *findings) {
  size_t count = 0;
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *other = json_array_get(findings, i);
    if (!pw_order_is_folded_into(leader, other) || ++count > MOST_FOLDED) continue;
    pw_terminal_row(out, count == 1 ? "Likewise" : "");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", pw_json_string_at(other, "call"));
    pw_terminal_put(out, PW_TERMINAL_FAINT, " at %s", pw_terminal_place(out, other));
  }
  if (count <= MOST_FOLDED) return;
  pw_terminal_row(out, "");
  pw_terminal_put(out, PW_TERMINAL_FAINT, "and %zu more, which --json lists", count - MOST_FOLDED);
}

/* `findings` is the list that it leads some of, or NULL if it is unconfirmed. */
static void show_finding(pw_terminal *out, const json_t *finding, const json_t *findings) {
  bool is_certain = findings != NULL;
  pw_terminal_put(out, is_certain ? PW_TERMINAL_ERROR : PW_TERMINAL_WARNING, "%s%s",
                  is_certain ? "" : "unconfirmed ", pw_json_string_at(finding, "kind"));
  if (pw_json_has(finding, "file")) {
    pw_terminal_put(out, PW_TERMINAL_PLAIN, " at ");
    pw_terminal_put(out, PW_TERMINAL_STRONG, "%s", pw_terminal_place(out, finding));
  }
  if (pw_order_standing(finding))
    pw_terminal_put(out, PW_TERMINAL_FAINT, " (%s)", pw_order_standing(finding));
  if (pw_json_has(finding, "source")) {
    pw_terminal_row(out, "Source");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", pw_json_string_at(finding, "source"));
  }
  show_message(out, finding);
  show_input(out, pw_json_has(finding, "call") ? "Call" : "Input", finding,
             json_object_get(finding, "shapes"));
  if (pw_json_has(finding, "beyond")) {
    pw_terminal_row(out, "Beyond");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "found past the default bound, with");
    show_bounds(out, json_object_get(finding, "beyond"));
  }
  show_others(out, finding);
  show_stack(out, json_object_get(finding, "stack"));
  show_schedule(out, json_object_get(finding, "schedule"));
  show_remarks(out, json_object_get(finding, "remarks"));
  show_replay(out, json_object_get(finding, "replay"));
  show_folded(out, finding, findings);
  pw_terminal_end_line(out);
  pw_terminal_end_line(out);
}

static size_t count_marked(const json_t *findings, const char *mark) {
  size_t count = 0;
  for (size_t i = 0; i < json_array_size(findings); i++)
    count += json_is_true(json_object_get(json_array_get(findings, i), mark));
  return count;
}

static void show_found(pw_terminal *out, const json_t *findings, size_t unconfirmed) {
  size_t found = json_array_size(findings), causes = found - count_marked(findings, "folded");
  size_t intended = count_marked(findings, "raised_on_purpose");
  pw_terminal_row(out, "Found");
  if (found)
    pw_terminal_put(out, PW_TERMINAL_ERROR, "%zu failure%s", found,
                    pw_terminal_plural((double)found));
  else
    pw_terminal_put(out, PW_TERMINAL_STRONG, "no %sfailure", unconfirmed ? "confirmed " : "");
  if (causes < found)
    pw_terminal_put(out, PW_TERMINAL_PLAIN, " with %zu cause%s", causes,
                    pw_terminal_plural((double)causes));
  if (unconfirmed) pw_terminal_put(out, PW_TERMINAL_WARNING, ", and %zu unconfirmed", unconfirmed);
  if (!intended) return;
  pw_terminal_row(out, "");
  pw_terminal_put(out, PW_TERMINAL_FAINT, "%zu raised on purpose, which --allow-raises leaves out",
                  intended);
}

static void show_ending(pw_terminal *out, const json_t *document) {
  static const struct {
    const char *limit, *text;
  } texts[] = {{"time", "the time ran out (--timeout)"},
               {"memory", "memory ran out (--memory)"},
               {"unsupported", "something was left out; see the gaps"},
               {"solver", "the solver gave up on some branches"}};
  const char *limit = pw_json_string_at(document, "stopped_by");
  if (!*limit) pw_terminal_put(out, PW_TERMINAL_PLAIN, "complete: every feasible path was run");
  if (strcmp(limit, "depth") == 0)
    pw_terminal_put(out, PW_TERMINAL_PLAIN,
                    "complete up to %.0f decisions (--depth), but paths go deeper",
                    pw_json_number_at(document, "depth"));
  bool was_interrupted = json_is_true(json_object_get(document, "interrupted"));
  for (size_t i = 0; i < PW_COUNT(texts); i++)
    if (strcmp(limit, texts[i].limit) == 0)
      pw_terminal_put(out, PW_TERMINAL_WARNING, "incomplete: %s",
                      was_interrupted && !i ? "interrupted" : texts[i].text);
}

static void show_unfinished(pw_terminal *out, const json_t *entries) {
  size_t count = 0;
  for (size_t i = 0; i < json_array_size(entries); i++) {
    const json_t *entry = json_array_get(entries, i);
    if (!pw_json_has(entry, "stopped_by") || ++count > MOST_ENTRIES) continue;
    pw_terminal_row(out, "");
    pw_terminal_put(out, PW_TERMINAL_FAINT, "%s: stopped by %s", pw_json_string_at(entry, "name"),
                    pw_json_string_at(entry, "stopped_by"));
  }
  if (count > MOST_ENTRIES)
    pw_terminal_put(out, PW_TERMINAL_FAINT, "; and %zu more", count - MOST_ENTRIES);
}

static void show_fuzzing(pw_terminal *out, const json_t *fuzzing) {
  if (!json_is_object(fuzzing)) return;
  double runs = pw_json_number_at(fuzzing, "runs");
  pw_terminal_row(out, "Fuzzing");
  pw_terminal_put(
      out, PW_TERMINAL_PLAIN, "%s %s run%s took %s of %s edges", pw_terminal_count(out, runs),
      json_is_true(json_object_get(fuzzing, "interpreted")) ? "concrete" : "native",
      pw_terminal_plural(runs), pw_terminal_count(out, pw_json_number_at(fuzzing, "covered")),
      pw_terminal_count(out, pw_json_number_at(fuzzing, "edges")));
}

static void show_search(pw_terminal *out, const json_t *document) {
  const json_t *entries = json_object_get(document, "entries");
  double paths = pw_json_number_at(document, "paths");
  pw_terminal_row(out, "Search");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s path%s", pw_terminal_count(out, paths),
                  pw_terminal_plural(paths));
  if (json_array_size(entries) > 1)
    pw_terminal_put(out, PW_TERMINAL_PLAIN, " from %zu entries", json_array_size(entries));
  pw_terminal_put(out, PW_TERMINAL_PLAIN, " in %.2f s",
                  pw_json_number_at(json_object_get(document, "seconds"), "total"));
  pw_terminal_row(out, "");
  if (pw_json_has(document, "shard"))
    pw_terminal_put(out, PW_TERMINAL_WARNING, "in shard %s only, ",
                    pw_json_string_at(document, "shard"));
  show_ending(out, document);
  if (json_array_size(entries) > 1) show_unfinished(out, entries);
  show_fuzzing(out, json_object_get(document, "fuzzing"));
  const json_t *audit = json_object_get(document, "audit");
  double runs = pw_json_number_at(audit, "runs");
  if (runs && !pw_json_number_at(audit, "disagreements")) {
    pw_terminal_row(out, "Audit");
    pw_terminal_put(out, PW_TERMINAL_PLAIN,
                    "%s concrete run%s found nothing that the search had missed",
                    pw_terminal_count(out, runs), pw_terminal_plural(runs));
  }
  const json_t *beyond = json_object_get(document, "beyond");
  if (!json_is_object(beyond)) return;
  paths = pw_json_number_at(beyond, "paths");
  pw_terminal_row(out, "Beyond");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s more path%s in a short look up to",
                  pw_terminal_count(out, paths), pw_terminal_plural(paths));
  show_bounds(out, beyond);
}

static void show_missed(pw_terminal *out, const json_t *file) {
  const json_t *missed = json_object_get(file, "missed");
  size_t count = json_array_size(missed), next = 0;
  pw_terminal_row(out, "");
  pw_terminal_put(out, PW_TERMINAL_FAINT, "not run: %s:", pw_json_string_at(file, "file"));
  for (unsigned shown = 0; next < count && shown < MOST_MISSED; shown++) {
    double first = pw_json_number(json_array_get(missed, next++)), last = first;
    for (; next < count && pw_json_number(json_array_get(missed, next)) == last + 1; next++) last++;
    pw_terminal_put(out, PW_TERMINAL_FAINT, "%s%.0f", shown ? ", " : "", first);
    if (last > first) pw_terminal_put(out, PW_TERMINAL_FAINT, "-%.0f", last);
  }
  if (next < count) pw_terminal_put(out, PW_TERMINAL_FAINT, ", ...");
}

static void show_coverage(pw_terminal *out, const json_t *coverage) {
  double lines = pw_json_number_at(coverage, "lines");
  double covered = pw_json_number_at(coverage, "covered");
  if (!(lines >= 1 && covered >= 0 && covered <= lines)) return;
  pw_terminal_row(out, "Coverage");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s of %s line%s (%d%%)", pw_terminal_count(out, covered),
                  pw_terminal_count(out, lines), pw_terminal_plural(lines),
                  (int)(100 * covered / lines));
  const json_t *files = json_object_get(coverage, "files");
  for (size_t i = 0, shown = 0; i < json_array_size(files) && shown < MOST_FILES; i++) {
    if (!json_array_size(json_object_get(json_array_get(files, i), "missed"))) continue;
    show_missed(out, json_array_get(files, i));
    shown++;
  }
}

void pw_terminal_show_bugs(pw_terminal *out, const json_t *document) {
  if (pw_json_has(document, "call")) {
    pw_terminal_put(out, PW_TERMINAL_STRONG, "%s", pw_json_string_at(document, "call"));
    pw_terminal_end_line(out);
    pw_terminal_end_line(out);
  }
  const json_t *findings = json_object_get(document, "findings");
  const json_t *unconfirmed = json_object_get(document, "unconfirmed");
  for (size_t i = 0; i < json_array_size(findings); i++)
    if (!json_is_true(json_object_get(json_array_get(findings, i), "folded")))
      show_finding(out, json_array_get(findings, i), findings);
  for (size_t i = 0; i < json_array_size(unconfirmed); i++)
    show_finding(out, json_array_get(unconfirmed, i), NULL);
  show_found(out, findings, json_array_size(unconfirmed));
  pw_terminal_show_set_aside(out, document);
  show_search(out, document);
  show_coverage(out, json_object_get(document, "coverage"));
  pw_terminal_end_line(out);
}
