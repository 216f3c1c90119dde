/* Checks over every variant of a page: cross-site scripting, and broken HTML.
 *
 * The model is tokenized once for each node and tokenizer state (trace.h). Tags are then paired
 * under their conditions (balance.h), and one walk asks of each suspect whether a request can get
 * there (inspect.c). No variant is ever written out. */
#ifndef PW_PAGE_CHECK_CHECK_H
#define PW_PAGE_CHECK_CHECK_H

#include "base/budget.h"
#include "base/diagnostic.h"
#include "base/text.h"
#include "base/vector.h"
#include "page/sources.h"

/* What a function that is defined nowhere makes its argument safe for. */
typedef struct pw_check_sanitizer {
  const char *name, *context;
} pw_check_sanitizer;

typedef struct pw_check_options {
  bool xss, html;
  unsigned untrusted; /* a bit for each pw_page_source */
  PW_VECTOR(const char *) sources;
  PW_VECTOR(pw_check_sanitizer) sanitizers;
  pw_page_sources places;
  /* An array's values by position, then NULL. `key` is set to the key, or to
   * NULL. It is called only if the model has arrays. */
  const pw_page_node *(*member)(const pw_page_node *array, uint32_t position,
                                const pw_page_node **key);
  pw_arena arena;
} pw_check_options;

/* Each adds what one command-line option says. Lists are separated by commas. */
bool pw_check_enable(pw_check_options *options, const char *checks, pw_error *error);
bool pw_check_distrust(pw_check_options *options, const char *kinds, pw_error *error);
bool pw_check_add_sanitizer(pw_check_options *options, const char *setting, pw_error *error);
void pw_check_options_free(pw_check_options *options);

typedef struct pw_check_step {
  const char *text;
  pw_page_place place;
} pw_check_step;

typedef enum pw_check_channel {
  PW_CHANNEL_QUERY,
  PW_CHANNEL_FORM,
  PW_CHANNEL_COOKIE,
  PW_CHANNEL_SERVER /* a CGI variable, such as HTTP_REFERER or PATH_INFO */
} pw_check_channel;

typedef struct pw_check_parameter {
  pw_check_channel channel;
  const char *name, *value;
} pw_check_parameter;

typedef enum pw_check_replay {
  PW_REPLAY_OFF,
  PW_REPLAY_CONFIRMED,
  PW_REPLAY_NOT_REPRODUCED,
  PW_REPLAY_UNTRIED
} pw_check_replay;

typedef struct pw_check_finding {
  const char *kind, *message, *condition;
  const char *subject; /* the tag, the id or the source */
  const char *entry;
  pw_page_place place;
  const pw_check_step *steps; /* from source to print, or the other tags that are involved */
  const pw_check_parameter *parameters;
  size_t step_count, parameter_count;
  bool needs_more;     /* the path also depends on something that the request does not set */
  const char *context; /* xss only */
  const char
      *undefined;  /* a function on the way that is defined nowhere; "" for widening; or NULL */
  uint8_t landing; /* where the request's marker should end up; see taint.h */
  bool has_marker;
  pw_check_replay replay;
  const char *replay_detail;
} pw_check_finding;

/* What a check left out or took for granted. */
typedef struct pw_check_caveats {
  pw_limit limit;   /* which ended the budget first */
  bool is_too_deep; /* choices nest so deep that a part of the page was not read */
  bool is_sampled;  /* only some paths of a part, or some unpaired tags, were looked at */
  unsigned printed; /* a bit for the pw_page_source of each unknown text that is printed */
} pw_check_caveats;

/* Zeroed is empty. It owns all that its findings point to, but the names of files. */
typedef struct pw_check_findings {
  PW_VECTOR(pw_check_finding) items;
  /* Suspects that were too hard to decide. They have only a kind and a place. */
  PW_VECTOR(pw_check_finding) undecided;
  pw_check_caveats caveats;
  pw_arena arena;
} pw_check_findings;

/* About what it takes to write a finding into a result, which a check leaves time for. */
#define PW_CHECK_SECONDS_PER_FINDING 40e-6

/* Adds one finding for each kind and line. It recurses as deep as choices nest. */
void pw_check_model(const pw_page_model *model, const char *entry, const pw_check_options *options,
                    const pw_budget *budget, pw_check_findings *findings);
/* Equal for findings of one kind and line that are both sure, or both not. */
uint64_t pw_check_finding_key(const pw_check_finding *finding);
/* Sorts by place, and keeps the best finding of each kind and line. An undecided suspect stays only
 * where there is none. */
void pw_check_findings_settle(pw_check_findings *findings);
void pw_check_findings_free(pw_check_findings *findings);

#endif
