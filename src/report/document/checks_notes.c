/* What the checks left out or took for granted. */
#include "report/document/checks.h"

#ifdef PW_HAS_PHP

#include "report/document/output.h"

enum { MOST_NAMED = 5 }; /* undecided suspects; a large application has a hundred */

void pw_report_page_gaps(const pw_check_caveats *caveats, const char *entry, pw_ledger *ledger) {
  if (caveats->is_too_deep)
    pw_ledger_gap(ledger, PW_GAP_LIMIT,
                  "%s: this page's choices nest so deep that a part of it was not checked", entry);
}

static void note_undecided(const json_t *suspects, pw_ledger *ledger) {
  size_t count = json_array_size(suspects);
  for (size_t i = 0; i < PW_MIN(count, MOST_NAMED); i++) {
    const json_t *suspect = json_array_get(suspects, i);
    pw_ledger_gap(ledger, PW_GAP_SOLVER, "%s:%.0f: %s was suspected, but is too hard to decide",
                  pw_json_string_at(suspect, "file"), pw_json_number_at(suspect, "line"),
                  pw_json_string_at(suspect, "kind"));
  }
  if (count > MOST_NAMED)
    pw_ledger_gap(ledger, PW_GAP_SOLVER,
                  "%zu more suspects are too hard to decide: see `undecided` in --json",
                  count - MOST_NAMED);
}

static void note_trust(const pw_check_options *options, unsigned printed, pw_ledger *ledger) {
  static const char *const sentences[] = {
      [PW_SOURCE_ENVIRONMENT] = "settings and the environment are trusted",
      [PW_SOURCE_FILE] = "files are trusted (see --untrusted)",
      [PW_SOURCE_DATABASE] = "the database is trusted (see --untrusted)",
      [PW_SOURCE_SESSION] = "the session is trusted (see --untrusted)"};
  for (size_t source = 0; source < PW_COUNT(sentences); source++)
    if (sentences[source] && (printed & ~options->untrusted) >> source & 1)
      pw_ledger_assume(ledger, "%s", sentences[source]);
}

void pw_report_check_notes(const json_t *document, const pw_check_options *options,
                           const pw_check_caveats *caveats, pw_ledger *ledger) {
  pw_report_limit(caveats->limit, json_is_true(json_object_get(document, "interrupted")),
                  "some pages were not checked to their end", ledger);
  note_undecided(json_object_get(document, "undecided"), ledger);
  if (caveats->is_sampled)
    pw_ledger_bound(ledger,
                    "where a page has very many paths or unpaired tags, only some were checked");
  if (options->xss) note_trust(options, caveats->printed, ledger);
  if (options->html && caveats->printed)
    pw_ledger_assume(ledger, "unknown values hold balanced markup");
  if (json_array_size(json_object_get(document, "possible")))
    pw_ledger_assume(ledger, "the possible findings are false");
}

#endif
