/* The ledger of an analysis: all that qualifies its result.
 *
 * A result may be called clean only if its ledger has no gap (report/document/conclusion.h). So
 * whatever an analysis leaves out is either a gap, or a bound or an assumption that the report
 * states. A warning is advice, and never stands for one of these.
 *
 * A ledger belongs to one thread. Workers keep their own, and merge them. */
#ifndef PW_BASE_LEDGER_H
#define PW_BASE_LEDGER_H

#include "base/diagnostic.h"

/* Why something that was asked for was left out. */
typedef enum pw_gap {
  PW_GAP_CRASH,       /* pathwise crashed, or had to be killed */
  PW_GAP_TIME,        /* --timeout, or an interrupt */
  PW_GAP_MEMORY,      /* --memory */
  PW_GAP_UNSUPPORTED, /* a path was cut or narrowed at something that pathwise cannot run */
  PW_GAP_SOLVER,      /* the solver gave up on a branch */
  PW_GAP_LIMIT,       /* a fixed limit on work was reached */
  PW_GAP_INPUT,       /* a file or a build flag was left out */
  PW_GAP_AUDIT,       /* a concrete run did what a complete search had not seen */
  PW_GAP_REPLAY,      /* a real run did not finish, or contradicts the analysis */
  PW_GAP_GROWTH,      /* growth could not be judged */
  PW_GAP_SHARD,       /* a part of the work is missing from merged results */
  PW_GAP_COUNT
} pw_gap;

typedef enum pw_note_kind {
  PW_NOTE_WARNING,
  PW_NOTE_GAP,
  PW_NOTE_BOUND,     /* how far the question reaches: "every input of up to 256 bytes" */
  PW_NOTE_ASSUMPTION /* what this run met and took for granted: "allocation does not fail" */
} pw_note_kind;

typedef struct pw_note {
  pw_note_kind kind;
  pw_gap gap;       /* only for PW_NOTE_GAP */
  const char *text; /* owned by the ledger */
} pw_note;

/* Distinct notes in order of arrival. Zeroed is empty. */
typedef struct pw_ledger {
  pw_names entries;
} pw_ledger;

/* Each adds a note unless the ledger has it already. Texts start in lower case or with
 * "file:line: ", and have no full stop. */
void pw_ledger_warn(pw_ledger *ledger, const char *format, ...) PW_PRINTF(2, 3);
void pw_ledger_gap(pw_ledger *ledger, pw_gap gap, const char *format, ...) PW_PRINTF(3, 4);
void pw_ledger_bound(pw_ledger *ledger, const char *format, ...) PW_PRINTF(2, 3);
void pw_ledger_assume(pw_ledger *ledger, const char *format, ...) PW_PRINTF(2, 3);
void pw_ledger_add(pw_ledger *ledger, pw_note note);
/* The same, with the text made from a list of arguments. */
void pw_ledger_format(pw_ledger *ledger, pw_note note, const char *format, va_list arguments)
    PW_PRINTF(3, 0);
void pw_ledger_merge(pw_ledger *ledger, const pw_ledger *other);

size_t pw_ledger_count(const pw_ledger *ledger);
pw_note pw_ledger_at(const pw_ledger *ledger, size_t index);
bool pw_ledger_has_gap(const pw_ledger *ledger, pw_gap gap);
void pw_ledger_free(pw_ledger *ledger);

/* The name used in results: "time", "replay". */
const char *pw_gap_name(pw_gap gap);

#endif
