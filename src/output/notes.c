#include "output/notes.h"

#include "base/tunables.h"

#include <string.h>

enum { MOST_EXCERPTS = 20 }; /* of files that do not parse; more would bury the report */

/* Adds the gap for a limit, if one was reached. `left` says what was left undone. */
static void note_limit(const pw_output_result *result, pw_limit limit, const char *left,
                       pw_ledger *ledger) {
  if (limit == PW_LIMIT_MEMORY)
    pw_ledger_gap(ledger, PW_GAP_MEMORY, "out of memory (--memory): %s", left);
  else if (limit == PW_LIMIT_TIME)
    pw_ledger_gap(ledger, PW_GAP_TIME, "%s: %s",
                  result->is_interrupted ? "interrupted" : "out of time (--timeout)", left);
}

/* An unread file is a gap only for a check, since coverage says of each literal why it was missed.
 */
static void note_unread(const pw_output_result *result, pw_ledger *ledger) {
  const pw_ledger *listing = &result->application->listing;
  bool has_unread = result->evidence->parse_errors.count;
  for (size_t i = 0; i < pw_ledger_count(listing); i++) {
    pw_note note = pw_ledger_at(listing, i);
    has_unread |= note.kind == PW_NOTE_GAP;
    if (note.kind == PW_NOTE_GAP && !result->checks)
      note = (pw_note){PW_NOTE_WARNING, .text = note.text};
    pw_ledger_add(ledger, note);
  }
  for (size_t i = 0; i < result->evidence->parse_errors.count; i++) {
    const char *message = result->evidence->parse_errors.items[i];
    int first_line = (int)strcspn(message, "\n");
    if (result->checks)
      pw_ledger_gap(ledger, PW_GAP_INPUT, "%.*s; this file was not checked", first_line, message);
    else
      pw_ledger_warn(ledger, "%.*s", i < MOST_EXCERPTS ? (int)strlen(message) : first_line,
                     message);
  }
  if (has_unread && !result->checks)
    pw_ledger_assume(ledger, "a file that could not be read or parsed prints nothing");
}

/* One warning for all the causes whose kind has a bit in `kinds`. It names the costliest. */
static void warn_of_causes(const pw_output_coverage *coverage, unsigned kinds, const char *what,
                           const char *advice, pw_ledger *ledger) {
  const pw_page_loss *first = NULL;
  size_t places = 0;
  for (size_t i = coverage->causes.count; i-- > 0;) {
    const pw_output_cause *cause = &coverage->causes.items[i];
    if (!(kinds >> cause->first.kind & 1)) continue;
    first = &cause->first;
    places += cause->places;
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
      [PW_PAGE_LOSS_UNRESOLVED_INCLUDE] = "an include that was not found prints nothing",
      [PW_PAGE_LOSS_UNDEFINED] = "a function or class that is defined nowhere prints nothing",
      [PW_PAGE_LOSS_UNKNOWN_CALLBACK] = "a call whose name is not known prints nothing",
      [PW_PAGE_LOSS_WIDENED] = "what was widened to an unknown does nothing new",
      [PW_PAGE_LOSS_SKIPPED] = "a costly call that was skipped does what its earlier runs did",
      [PW_PAGE_LOSS_ABANDONED] = "a path that could not be followed to its end does nothing new"};
  unsigned met = 0;
  for (size_t i = 0; i < result->coverage.causes.count; i++) {
    const pw_page_loss *loss = &result->coverage.causes.items[i].first;
    if (loss->kind == PW_PAGE_LOSS_ASSUMED)
      pw_ledger_assume(ledger, "%s", loss->text);
    else if (loss->kind != PW_PAGE_LOSS_ABANDONED || !result->checks)
      met |= 1U << loss->kind;
    else if (loss->place.file)
      pw_ledger_gap(ledger, PW_GAP_LIMIT, "%s:%u: not checked: %s", loss->place.file,
                    loss->place.line, loss->text);
    else
      pw_ledger_gap(ledger, PW_GAP_LIMIT, "not checked: %s", loss->text);
  }
  for (size_t kind = 0; kind < PW_COUNT(assumptions); kind++)
    if (met >> kind & 1) pw_ledger_assume(ledger, "%s", assumptions[kind]);
  warn_of_causes(
      &result->coverage, 1U << PW_PAGE_LOSS_UNRESOLVED_INCLUDE,
      "an include that was not found prints nothing here",
      result->application->is_one_file ? "; to follow includes, give the folder and --entry" : "",
      ledger);
  warn_of_causes(&result->coverage, met & ~0U << PW_PAGE_LOSS_WIDENED, "widened to an unknown", "",
                 ledger);
}

static size_t count_entries(const pw_page_evidence *evidence, pw_page_entry_state state) {
  size_t count = 0;
  for (size_t i = 0; i < evidence->entries.count; i++)
    count += evidence->entries.items[i].state == state;
  return count;
}

static void note_entries(const pw_output_result *result, pw_ledger *ledger) {
  const pw_page_evidence *evidence = result->evidence;
  size_t widened = count_entries(evidence, PW_PAGE_ENTRY_WIDENED);
  for (size_t i = 0; result->checks && i < evidence->entries.count; i++)
    if (evidence->entries.items[i].state == PW_PAGE_ENTRY_WIDENED)
      pw_ledger_gap(ledger, PW_GAP_LIMIT,
                    "%s: this page took too many steps, so the rest of it was not checked",
                    evidence->entries.items[i].name);
  if (widened && !result->checks)
    pw_ledger_bound(
        ledger, "%zu of %zu entry points took too many steps, so their models end in an unknown",
        widened, evidence->entries.count);
  pw_error left;
  pw_error_set(&left, "%zu of %zu entry points were not analysed to their end",
               count_entries(evidence, PW_PAGE_ENTRY_NOT_RUN) +
                   count_entries(evidence, PW_PAGE_ENTRY_CUT),
               evidence->entries.count);
  note_limit(result, evidence->limit, left.message, ledger);
}

static void warn_of_plain_text(const pw_output_coverage *coverage, pw_ledger *ledger) {
  if ((double)coverage->printed_others >
      PW_TUNED(output_plain_text_share) * (double)coverage->printed_literals)
    pw_ledger_warn(ledger,
                   "%zu of the %zu printed literals hold no < or >, so the measure sees too little "
                   "of this application; --candidates all counts them",
                   coverage->printed_others, coverage->printed_literals);
}

static void note_match(const pw_output_result *result, const pw_budget *budget, pw_ledger *ledger) {
  const pw_match_result *best = result->match.best;
  size_t enough = (size_t)(PW_TUNED(match_telling_share) * (double)result->match.page->size);
  if (best->answer == PW_MATCH_MATCHES && pw_match_is_only_unknowns(best, result->match.page))
    pw_ledger_warn(ledger, "this page matched only through unknowns, which match nearly any text, "
                           "so the match says little");
  else if (best->answer == PW_MATCH_MATCHES && best->literal_bytes < enough)
    pw_ledger_warn(ledger, "unknowns matched most of this page, so the match says little");
  if (best->relaxed) {
    pw_ledger_warn(ledger, "the search for an exact match reached its limit, so "
                           "conditions were relaxed: this page may be impossible");
    pw_ledger_assume(ledger, "a test may go both ways within the page");
  }
  if (best->answer != PW_MATCH_UNDECIDED) return;
  const char *left = "the page of --match was neither found in the model nor ruled out";
  if (pw_budget_left(budget) > 0)
    pw_ledger_gap(ledger, PW_GAP_LIMIT, "%s", left);
  else
    note_limit(result, PW_LIMIT_TIME, left, ledger);
}

static void note_trust(unsigned trusted_and_printed, pw_ledger *ledger) {
  static const char *const sentences[] = {
      [PW_SOURCE_ENVIRONMENT] = "settings and the environment are trusted",
      [PW_SOURCE_FILE] = "files are trusted (see --untrusted)",
      [PW_SOURCE_DATABASE] = "the database is trusted (see --untrusted)",
      [PW_SOURCE_SESSION] =
          "the session is trusted, but for what a page is seen to store in it (see --untrusted)"};
  for (size_t source = 0; source < PW_COUNT(sentences); source++)
    if (sentences[source] && trusted_and_printed >> source & 1)
      pw_ledger_assume(ledger, "%s", sentences[source]);
}

static void note_checks(const pw_output_result *result, const pw_check_options *checks,
                        pw_ledger *ledger) {
  const pw_markup_caveats *caveats = &result->findings.caveats;
  for (size_t i = 0; i < result->pages.count; i++)
    if (result->pages.items[i].findings.caveats.is_too_deep)
      pw_ledger_gap(ledger, PW_GAP_LIMIT,
                    "%s: this page's choices nest so deep that a part of it was not checked",
                    result->evidence->entries.items[i].name);
  note_limit(result, caveats->limit, "some pages were not checked to their end", ledger);
  if (caveats->is_sampled)
    pw_ledger_bound(ledger,
                    "where a page has very many paths or unpaired tags, only some were checked");
  if (pw_check_is_enabled(checks, PW_CHECK_XSS))
    note_trust(caveats->printed_sources & ~checks->taint.untrusted, ledger);
  if (pw_check_is_enabled(checks, PW_CHECK_HTML) && caveats->printed_sources)
    pw_ledger_assume(ledger, "unknown values hold balanced markup");
}

void pw_output_add_notes(const pw_output_result *result, const pw_check_options *checks,
                         const pw_budget *budget, pw_ledger *ledger) {
  note_unread(result, ledger);
  note_causes(result, ledger);
  if (result->evidence->warning) pw_ledger_warn(ledger, "%s", result->evidence->warning);
  note_entries(result, ledger);
  if (!result->match.page) warn_of_plain_text(&result->coverage, ledger);
  if (result->match.best) note_match(result, budget, ledger);
  if (checks) note_checks(result, checks, ledger);
}
