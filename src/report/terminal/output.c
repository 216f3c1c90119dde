#include "report/terminal/output.h"

#include "report/terminal/checks.h"
#include "report/terminal/finding.h"
#include "report/text/unicode.h"

#include <string.h>

enum {
  MOST_ROWS = 8,
  MOST_MISSES = 12,
  MOST_UNSEEN = 4,
  EXCERPT = 48,
  PARTS_BEFORE_DIFFERENCE = 5
};

/* What the run saw of a missed literal, and the same where that is proved of every request. */
static const struct {
  const char *key, *phrase, *proved;
} reasons[] = {{"file-does-not-parse", "in a file that does not parse", NULL},
               {"file-never-included", "in a file that was not seen included",
                "in a file that is never included"},
               {"function-never-called", "in a function that was not seen called",
                "in a function that is never called"},
               {"dead-branch", "in a branch that was not seen taken", "in a dead branch"},
               {"budget", "past a budget", NULL},
               {"lost", "lost in an unknown function", NULL},
               {"discarded", "evaluated, and not seen printed", "evaluated, and then discarded"}};

static bool is_certain(const json_t *literal) {
  return json_is_true(json_object_get(literal, "certain"));
}

/* The start of a text on one line, with each run of white space as one space. */
static const char *excerpt(pw_terminal *out, const char *text, bool keeps_space) {
  size_t size = pw_unicode_prefix(text += keeps_space ? 0 : strspn(text, " \t\r\n"), EXCERPT);
  pw_text line = {0};
  for (size_t i = 0; i < size; i++) {
    bool is_space = !keeps_space && strchr(" \t\r\n", text[i]);
    if (!is_space || line.bytes[line.size - 1] != ' ')
      pw_text_append(&line, is_space ? " " : text + i, 1);
  }
  const char *kept =
      pw_arena_format(&out->phrases, "%s%s", pw_text_string(&line), text[size] ? "..." : "");
  pw_text_free(&line);
  return kept;
}

static const char *place_of(pw_terminal *out, const json_t *row) {
  return *pw_json_string_at(row, "file") ? pw_terminal_place(out, row) : "(computed)";
}

static void show_scope(pw_terminal *out, const json_t *document) {
  const json_t *entries = json_object_get(document, "entries");
  size_t files = json_array_size(json_object_get(document, "files")), done = 0;
  for (size_t i = 0; i < json_array_size(entries); i++) {
    const char *state = pw_json_string_at(json_array_get(entries, i), "state");
    done += strcmp(state, "done") == 0 || strcmp(state, "widened") == 0;
  }
  pw_terminal_row(out, "analysed");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s: %zu file%s, %zu",
                  pw_json_string_at(document, "path"), files, pw_terminal_plural((double)files),
                  done);
  if (done < json_array_size(entries))
    pw_terminal_put(out, PW_TERMINAL_WARNING, " of %zu", json_array_size(entries));
  pw_terminal_put(out, PW_TERMINAL_PLAIN, " entry point%s, in %.2f s",
                  pw_terminal_plural((double)json_array_size(entries)),
                  pw_json_number_at(json_object_get(document, "seconds"), "total"));
}

static void show_measure(pw_terminal *out, const char *label, double part, double whole,
                         const char *meaning) {
  pw_terminal_row(out, label);
  pw_terminal_put(out, PW_TERMINAL_STRONG, "%5.1f%%", whole > 0 ? 100 * part / whole : 0);
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "  %.0f of %.0f %s", part, whole, meaning);
}

static void show_measures(pw_terminal *out, const json_t *document) {
  const json_t *coverage = json_object_get(document, "coverage");
  double all = pw_json_number_at(coverage, "candidates");
  double reached = pw_json_number_at(coverage, "reached");
  double printed = pw_json_number_at(coverage, "printed");
  if (all == 0) {
    pw_terminal_row(out, "reach");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "nothing to measure: no literal is a candidate");
    return;
  }
  bool counts_all = strcmp(pw_json_string_at(document, "counted"), "all") == 0;
  show_measure(out, "reach", reached, all,
               counts_all ? "literals are evaluated" : "literals with < or > are evaluated");
  show_measure(out, "output", printed, all, "can be printed");
  show_measure(out, "loss", reached - printed, reached, "are evaluated, but not seen printed");
}

static const char *label_of(bool certain) { return certain ? "dead" : "missed"; }

static void show_reasons(pw_terminal *out, const json_t *document) {
  const json_t *coverage = json_object_get(document, "coverage");
  const json_t *literals = json_object_get(document, "literals");
  if (pw_json_number_at(coverage, "certain") > 0) {
    pw_terminal_row(out, label_of(true));
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%6.0f  cannot be printed by any request",
                    pw_json_number_at(coverage, "certain"));
  }
  const char *label = label_of(false);
  for (size_t i = 0; i < PW_COUNT(reasons); i++) {
    double count = pw_json_number_at(json_object_get(coverage, "missed"), reasons[i].key);
    for (size_t j = 0; j < json_array_size(literals); j++) {
      const json_t *literal = json_array_get(literals, j);
      count -= is_certain(literal) && !strcmp(pw_json_string_at(literal, "why"), reasons[i].key);
    }
    if (count == 0) continue;
    pw_terminal_row(out, label);
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%6.0f  %s", count, reasons[i].phrase);
    label = "";
  }
}

static void show_misses(pw_terminal *out, const json_t *literals, bool certain) {
  const char *label = label_of(certain);
  for (size_t i = 0; i < json_array_size(literals); i++) {
    const json_t *literal = json_array_get(literals, i);
    const char *function = pw_json_string_at(literal, "function");
    for (size_t j = 0; j < PW_COUNT(reasons); j++) {
      if (strcmp(pw_json_string_at(literal, "why"), reasons[j].key) != 0 ||
          is_certain(literal) != certain)
        continue;
      pw_terminal_row(out, label);
      pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s  %s", place_of(out, literal),
                      excerpt(out, pw_json_string_at(literal, "text"), false));
      if (certain && !reasons[j].proved)
        pw_terminal_put(out, PW_TERMINAL_FAINT, "  cannot be printed");
      else
        pw_terminal_put(out, PW_TERMINAL_FAINT, "  %s%s%s",
                        certain ? reasons[j].proved : reasons[j].phrase, *function ? ": " : "",
                        function);
      label = "";
    }
  }
}

static double missed_in(const json_t *tally) {
  return pw_json_number_at(tally, "candidates") - pw_json_number_at(tally, "printed");
}

static void show_worst_files(pw_terminal *out, const json_t *files) {
  const json_t *worst[MOST_ROWS + 1] = {0};
  for (size_t i = 0; i < json_array_size(files); i++) {
    const json_t *file = json_array_get(files, i);
    size_t at = MOST_ROWS;
    for (; at && missed_in(file) > missed_in(worst[at - 1]); at--) worst[at] = worst[at - 1];
    worst[at] = file;
  }
  for (size_t i = 0; i < MOST_ROWS && worst[i]; i++) {
    pw_terminal_row(out, i ? "" : "most in");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%6.0f  %s", missed_in(worst[i]),
                    pw_json_string_at(worst[i], "file"));
    pw_terminal_put(out, PW_TERMINAL_FAINT, "  reach %.0f%%, output %.0f%%",
                    100 * pw_json_number_at(worst[i], "reach"),
                    100 * pw_json_number_at(worst[i], "output"));
  }
}

/* Why the missed literals that are not dead may be printed after all. */
static void show_unseen(pw_terminal *out, const json_t *document) {
  const json_t *coverage = json_object_get(document, "coverage");
  const json_t *unseen = json_object_get(document, "unseen");
  if (missed_in(coverage) == pw_json_number_at(coverage, "certain")) return;
  for (size_t i = 0; i < PW_MIN(json_array_size(unseen), MOST_UNSEEN); i++) {
    const json_t *row = json_array_get(unseen, i);
    pw_terminal_row(out, i ? "" : "unseen");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", pw_json_string_at(row, "what"));
    if (*pw_json_string_at(row, "file"))
      pw_terminal_put(out, PW_TERMINAL_FAINT, "  at %s", place_of(out, row));
  }
  pw_terminal_row(out, "");
  pw_terminal_put(out, PW_TERMINAL_WARNING,
                  "so what is only missed may be printed: do not delete it");
}

static void show_stop(pw_terminal *out, const json_t *document) {
  const json_t *stop = json_array_get(json_object_get(document, "stops"), 0);
  double count = pw_json_number_at(stop, "entries");
  size_t all = json_array_size(json_object_get(document, "entries"));
  if (!stop || (count < 2 && all > 2)) return;
  pw_terminal_row(out, "stopped");
  pw_terminal_put(out, PW_TERMINAL_WARNING, "%s ends %.0f of %zu entry point%s early",
                  place_of(out, stop), count, all, pw_terminal_plural((double)all));
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "; to get past it, %s",
                  pw_json_string_at(stop, "advice"));
}

static void show_causes(pw_terminal *out, const json_t *causes) {
  for (size_t i = 0; i < MOST_ROWS; i++) {
    const json_t *cause = json_array_get(causes, i);
    double cost = pw_json_number_at(cause, "cost"), others = pw_json_number_at(cause, "places") - 1;
    if (cost == 0) break;
    pw_terminal_row(out, i ? "" : "causes");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%6.0f  %s %s", cost, pw_json_string_at(cause, "kind"),
                    pw_json_string_at(cause, "name"));
    pw_terminal_put(out, PW_TERMINAL_FAINT, "  at %s", place_of(out, cause));
    if (others > 0) pw_terminal_put(out, PW_TERMINAL_FAINT, " and %.0f more", others);
  }
}

static void show_templates(pw_terminal *out, const json_t *document) {
  const json_t *total = json_object_get(json_object_get(document, "coverage"), "templates");
  double all = pw_json_number_at(total, "candidates");
  if (all == 0) return;
  show_measure(out, "template", pw_json_number_at(total, "printed"), all,
               "runs of markup in templates can be printed");
  show_worst_files(out, json_object_get(document, "templates"));
  if (missed_in(total) == 0) return;
  pw_terminal_row(out, "");
  pw_terminal_put(out, PW_TERMINAL_WARNING,
                  "nothing in a template is proved dead, so the rest may be printed too");
}

static void show_coverage(pw_terminal *out, const json_t *document) {
  const json_t *coverage = json_object_get(document, "coverage");
  show_scope(out, document);
  if (!json_array_size(json_object_get(document, "files"))) return;
  show_measures(out, document);
  show_templates(out, document);
  show_stop(out, document);
  if (missed_in(coverage) <= MOST_MISSES) {
    show_misses(out, json_object_get(document, "literals"), true);
    show_misses(out, json_object_get(document, "literals"), false);
    show_unseen(out, document);
    return;
  }
  show_reasons(out, document);
  show_unseen(out, document);
  show_worst_files(out, json_object_get(document, "files"));
  show_causes(out, json_object_get(document, "causes"));
  pw_terminal_row(out, "");
  pw_terminal_put(out, PW_TERMINAL_FAINT,
                  "--json FILE lists every literal, with why it was missed");
}

static void show_parts(pw_terminal *out, const json_t *parts, size_t first) {
  int width = 0;
  for (size_t i = first; i < json_array_size(parts); i++) {
    int size = (int)strlen(place_of(out, json_array_get(parts, i)));
    width = PW_MAX(width, size);
  }
  for (size_t i = first; i < json_array_size(parts); i++) {
    const json_t *part = json_array_get(parts, i);
    const char *unknown = pw_json_string_at(part, "unknown");
    pw_terminal_row(out, pw_arena_format(&out->phrases, "%.0f:%.0f",
                                         pw_json_number_at(part, "page_line"),
                                         pw_json_number_at(part, "page_column")));
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%-*s  %s", width, place_of(out, part),
                    excerpt(out, pw_json_string_at(part, "text"), true));
    if (*unknown) pw_terminal_put(out, PW_TERMINAL_FAINT, "  from %s", unknown);
  }
}

static void show_difference(pw_terminal *out, const json_t *match) {
  const json_t *difference = json_object_get(match, "difference");
  const json_t *parts = json_object_get(match, "parts");
  const char *found = pw_json_string_at(difference, "found");
  const char *expected = pw_json_string_at(difference, "expected");
  const char *unknown = pw_json_string_at(difference, "unknown");
  show_parts(out, parts,
             json_array_size(parts) - PW_MIN(json_array_size(parts), PARTS_BEFORE_DIFFERENCE));
  pw_terminal_row(out, "no match");
  pw_terminal_put(out, PW_TERMINAL_ERROR, "%s leaves the model of %s at line %.0f, column %.0f",
                  pw_json_string_at(match, "page"), pw_json_string_at(match, "entry"),
                  pw_json_number_at(difference, "page_line"),
                  pw_json_number_at(difference, "page_column"));
  pw_terminal_row(out, "page");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", *found ? excerpt(out, found, true) : "(ends)");
  pw_terminal_row(out, "model");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s",
                  *expected  ? excerpt(out, expected, true)
                  : *unknown ? unknown
                             : "(ends)");
  if (*expected || *unknown)
    pw_terminal_put(out, PW_TERMINAL_FAINT, "  from %s", place_of(out, difference));
}

static void show_agreement(pw_terminal *out, const json_t *match) {
  double relaxed = pw_json_number_at(match, "relaxed"), bytes = pw_json_number_at(match, "bytes");
  show_parts(out, json_object_get(match, "parts"), 0);
  pw_terminal_row(out, "match");
  pw_terminal_put(out, PW_TERMINAL_STRONG, "%s is in the model of %s",
                  pw_json_string_at(match, "page"), pw_json_string_at(match, "entry"));
  if (json_is_true(json_object_get(match, "only_unknowns")))
    pw_terminal_put(out, PW_TERMINAL_WARNING, ", but only through unknowns");
  if (relaxed > 0)
    pw_terminal_put(out, PW_TERMINAL_WARNING, ", if %.0f test%s may go both ways", relaxed,
                    pw_terminal_plural(relaxed));
  if (bytes > 0)
    show_measure(out, "literals", pw_json_number_at(match, "literal_bytes"), bytes,
                 "bytes matched literals rather than unknowns");
}

void pw_terminal_show_output(pw_terminal *out, const json_t *document) {
  const json_t *match = json_object_get(document, "match");
  const json_t *matched = json_object_get(match, "matched");
  if (!json_is_object(match)) {
    pw_terminal_show_checks(out, document);
    show_coverage(out, document);
  } else if (json_is_boolean(matched)) {
    (json_is_true(matched) ? show_agreement : show_difference)(out, match);
  } else {
    pw_terminal_row(out, "match");
    pw_terminal_put(out, PW_TERMINAL_WARNING, "no answer for %s: a limit was reached first",
                    pw_json_string_at(match, "page"));
  }
  pw_terminal_end_line(out);
}
