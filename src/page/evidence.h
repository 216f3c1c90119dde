/* What a front end saw while it ran an application's entry points, apart from their models: which
 * files and literals it reached, and where it lost precision. The application owns all of it. */
#ifndef PW_PAGE_EVIDENCE_H
#define PW_PAGE_EVIDENCE_H

#include "base/budget.h"
#include "base/place.h"
#include "base/vector.h"

#include <stdbool.h>

typedef enum pw_page_entry_state {
  PW_PAGE_ENTRY_NOT_RUN, /* time or memory ran out before it was started */
  PW_PAGE_ENTRY_CUT,     /* time or memory ran out while it ran */
  PW_PAGE_ENTRY_WIDENED, /* it used up its steps, so its model ends in an unknown */
  PW_PAGE_ENTRY_DONE,
  PW_PAGE_ENTRY_UNPARSED
} pw_page_entry_state;

/* The statement at which every request for an entry point ends, before the rest of its code. */
typedef struct pw_page_stop {
  pw_place place;     /* without a file if there is none */
  const char *advice; /* the option that may get past it */
} pw_page_stop;

/* An entry point: a file that a request can name. */
typedef struct pw_page_entry {
  uint32_t file;
  const char *name;
  pw_page_entry_state state;
  uint32_t targets; /* of its dispatches, each of which has a model besides its own */
  uint64_t steps;
  double model_seconds, visit_seconds; /* of processor time */
  pw_page_stop stop;
} pw_page_entry;

/* One of the application's own source files. */
typedef struct pw_page_file {
  const char *name; /* NULL if the budget ended before it was read */
  bool is_parsed;
  bool is_included; /* or run as an entry point */
  uint32_t literal_count;
} pw_page_file;

/* A token of constant text in a source file. */
typedef struct pw_page_literal {
  const char *bytes; /* decoded */
  uint32_t size;
  uint32_t line, column, end_line, end_column;
  bool has_markup; /* the token holds < or > */
  bool is_reached, is_printed;
  bool is_unprintable; /* the text around it shows that it is never printed, whatever else runs */
  bool is_certain;     /* so, or the run proves that none of its entry points prints it */
  bool function_ran, function_was_skipped; /* of the function around it, or of the top level */
  const char *function;                    /* that function's name, or NULL */
  const char *lost_in; /* a function that took the literal and gave an unknown, or NULL */
} pw_page_literal;

/* A file from which the application makes pages, and its runs of text that hold < or >. */
typedef struct pw_page_template {
  const char *name;
  bool is_read;
  const pw_page_literal *runs;
  uint32_t run_count;
} pw_page_template;

typedef enum pw_page_loss_kind {
  PW_PAGE_LOSS_UNRESOLVED_INCLUDE, /* `text` is the path, with * for each unknown part */
  PW_PAGE_LOSS_UNDEFINED,        /* `text` is a function, method or class that is defined nowhere */
  PW_PAGE_LOSS_UNKNOWN_CALLBACK, /* `text` is its name, with * for each unknown part */
  PW_PAGE_LOSS_ASSUMED,          /* `text` is a sentence that was taken to hold */
  /* In the rest, `text` says what became an unknown. */
  PW_PAGE_LOSS_WIDENED,
  PW_PAGE_LOSS_SKIPPED,   /* a call */
  PW_PAGE_LOSS_ABANDONED, /* the rest of one path, though the entry point goes on */
  PW_PAGE_LOSS_DOUBT      /* nothing, but the run is no proof; only `unseen` has these */
} pw_page_loss_kind;

/* A place at which the front end lost precision. */
typedef struct pw_page_loss {
  pw_page_loss_kind kind;
  const char *text;
  pw_place place;
} pw_page_loss;

typedef struct pw_page_evidence {
  PW_VECTOR(pw_page_entry) entries;
  PW_VECTOR(pw_page_file) files;         /* by the number that a model gives them */
  PW_VECTOR(pw_page_template) templates; /* in order of name */
  PW_VECTOR(pw_page_loss) losses;        /* distinct, and sorted by kind, text and place */
  PW_VECTOR(const char *) parse_errors;  /* of own files, entry points and included libraries */
  pw_limit limit;                        /* what cut the run short */
  const char *warning;                   /* or NULL */
  double parse_seconds;
  /* What keeps missed literals from being certain: the first place of each, the gravest first. */
  PW_VECTOR(pw_page_loss) unseen;
} pw_page_evidence;

#endif
