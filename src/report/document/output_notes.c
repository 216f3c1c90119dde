/* What a survey left out or took for granted. An assumption has no place or count, so that those of
 * shards are one; a warning gives the place. */
#include "report/document/output.h"

#include <string.h>

enum { MOST_EXCERPTS = 20 }; /* of files that do not parse; more would bury the report */

static size_t count_entries(const pw_php_analysis *survey, pw_php_entry_state state) {
  size_t count = 0;
  for (size_t i = 0; i < survey->entries.count; i++)
    count += survey->entries.items[i].state == state;
  return count;
}

/* Coverage says of each literal why it was missed, so only a check has a gap where it saw nothing.
 */
static void note_unread(const pw_output_result *result, pw_ledger *ledger) {
  bool has_unread = result->survey->unparsed.count;
  for (size_t i = 0; i < pw_ledger_count(result->listing); i++) {
    pw_note note = pw_ledger_at(result->listing, i);
    has_unread |= note.kind == PW_NOTE_GAP;
    if (note.kind == PW_NOTE_GAP && !result->is_checked)
      note = (pw_note){PW_NOTE_WARNING, .text = note.text};
    pw_ledger_add(ledger, note);
  }
  for (size_t i = 0; i < result->survey->unparsed.count; i++) {
    const char *message = result->survey->unparsed.items[i]->error;
    int first_line = (int)strcspn(message, "\n");
    if (result->is_checked)
      pw_ledger_gap(ledger, PW_GAP_INPUT, "%.*s; this file was not checked", first_line, message);
    else
      pw_ledger_warn(ledger, "%.*s", i < MOST_EXCERPTS ? (int)strlen(message) : first_line,
                     message);
  }
  if (has_unread && !result->is_checked)
    pw_ledger_assume(ledger, "a file that could not be read or parsed prints nothing");
}

/* One warning for all the causes of some kinds, which names the dearest. */
static void warn_of_causes(const pw_php_coverage *coverage, unsigned kinds, const char *what,
                           const char *advice, pw_ledger *ledger) {
  const pw_php_cause *first = NULL;
  size_t places = 0;
  for (size_t i = coverage->causes.count; i-- > 0;) {
    if (!(kinds >> coverage->causes.items[i].kind & 1)) continue;
    first = &coverage->causes.items[i];
    places += first->places;
  }
  if (!first) return;
  pw_text message = {0};
  if (first->place.file) pw_text_format(&message, "%s:%u: ", first->place.file, first->place.line);
  pw_text_format(&message, "%s: %s", what, first->text);
  if (places > 1) pw_text_format(&message, " (and %zu more: see `causes` in --json)", places - 1);
  pw_ledger_warn(ledger, "%s%s", message.bytes, advice);
  pw_text_free(&message);
}

static void note_causes(const pw_output_result *result, pw_ledger *ledger) {
  static const char *const assumptions[] = {
      [PW_NOTE_UNRESOLVED_INCLUDE] = "an include that was not found prints nothing",
      [PW_NOTE_UNDEFINED] = "a function or class that is defined nowhere prints nothing",
      [PW_NOTE_UNKNOWN_CALLBACK] = "a call whose name is not known prints nothing",
      [PW_NOTE_WIDENED] = "what was widened to an unknown does nothing new",
      [PW_NOTE_SKIPPED] = "a costly call that was skipped does what its earlier runs did",
      [PW_NOTE_ABANDONED] = "a path that could not be followed to its end does nothing new"};
  unsigned met = 0;
  for (size_t i = 0; i < result->coverage->causes.count; i++) {
    const pw_php_cause *cause = &result->coverage->causes.items[i];
    if (cause->kind != PW_NOTE_ABANDONED || !result->is_checked)
      met |= 1U << cause->kind;
    else if (cause->place.file)
      pw_ledger_gap(ledger, PW_GAP_LIMIT, "%s:%u: not checked: %s", cause->place.file,
                    cause->place.line, cause->text);
    else
      pw_ledger_gap(ledger, PW_GAP_LIMIT, "not checked: %s", cause->text);
  }
  for (size_t kind = 0; kind < PW_COUNT(assumptions); kind++)
    if (met >> kind & 1) pw_ledger_assume(ledger, "%s", assumptions[kind]);
  warn_of_causes(result->coverage, 1U << PW_NOTE_UNRESOLVED_INCLUDE,
                 "an include that was not found prints nothing here",
                 result->is_one_file ? "; to follow includes, give the folder and --entry" : "",
                 ledger);
  warn_of_causes(result->coverage, met & ~0U << PW_NOTE_WIDENED, "widened to an unknown", "",
                 ledger);
}

static void note_entries(const pw_output_result *result, pw_ledger *ledger) {
  const pw_php_analysis *survey = result->survey;
  size_t widened = count_entries(survey, PW_ENTRY_WIDENED);
  for (size_t i = 0; result->is_checked && i < survey->entries.count; i++)
    if (survey->entries.items[i].state == PW_ENTRY_WIDENED)
      pw_ledger_gap(ledger, PW_GAP_LIMIT,
                    "%s: this page took too many steps, so the rest of it was not checked",
                    survey->entries.items[i].name);
  if (widened && !result->is_checked)
    pw_ledger_bound(
        ledger, "%zu of %zu entry points took too many steps, so their models end in an unknown",
        widened, survey->entries.count);
  if (!survey->limit) return;
  pw_error left;
  pw_error_set(&left, "%zu of %zu entry points were not analysed to their end",
               count_entries(survey, PW_ENTRY_LEFT) + count_entries(survey, PW_ENTRY_CUT),
               survey->entries.count);
  pw_report_limit(survey->limit, result->is_interrupted, left.message, ledger);
}

void pw_report_limit(pw_limit limit, bool is_interrupted, const char *left, pw_ledger *ledger) {
  if (limit == PW_LIMIT_MEMORY)
    pw_ledger_gap(ledger, PW_GAP_MEMORY, "out of memory (--memory): %s", left);
  else if (limit == PW_LIMIT_TIME)
    pw_ledger_gap(ledger, PW_GAP_TIME, "%s: %s",
                  is_interrupted ? "interrupted" : "out of time (--timeout)", left);
}

void pw_report_output_notes(const pw_output_result *result, pw_ledger *ledger) {
  note_unread(result, ledger);
  note_causes(result, ledger);
  if (result->survey->warning) pw_ledger_warn(ledger, "%s", result->survey->warning);
  note_entries(result, ledger);
}
