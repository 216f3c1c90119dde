/* Taint paths: the chains of operations by which untrusted data gets into a printed unknown.
 *
 * They are found by a bounded depth-first search backwards through the unknown's arguments. Taint
 * is then propagated forwards along each. */
#ifndef PW_OUTPUT_TAINT_PATH_H
#define PW_OUTPUT_TAINT_PATH_H

#include "output/taint/transfer.h"

enum { PW_TAINT_LONGEST_PATH = 40 };

typedef enum pw_taint_confidence_level {
  PW_TAINT_SURE,
  PW_TAINT_UNDEFINED, /* a function that is defined nowhere changed or tested the value */
  PW_TAINT_WIDENED    /* the model lost the value, or a test that may matter */
} pw_taint_confidence_level;

/* How far a taint path can be believed. Zeroed is sure. */
typedef struct pw_taint_confidence {
  pw_taint_confidence_level level;
  const char *function; /* the undefined one, or NULL */
} pw_taint_confidence;

typedef struct pw_taint_step {
  const pw_page_node *value; /* an unknown, or a string or choice that holds the next step */
  uint16_t position;         /* the unknown's argument that holds the next step */
  bool follows_text;         /* the next step is not at the start of this one */
} pw_taint_step;

/* A choice on a path, and through `outer` those before it. */
typedef struct pw_taint_choice {
  const pw_page_condition *condition;
  bool holds;
  const struct pw_taint_choice *outer;
} pw_taint_choice;

/* From the printed value back to the source. */
typedef struct pw_taint_path {
  const pw_taint_step *steps;
  uint32_t count;
  const pw_taint_choice *choices;
  pw_taint taint; /* at its end, whatever is tested */
  pw_taint_confidence confidence;
} pw_taint_path;

typedef struct pw_taint_paths {
  const pw_taint_path *items;
  size_t count;
  bool has_more; /* there are paths that were not followed, though nothing on them was widened */
} pw_taint_paths;

/* A quick test that is false only if there is no path. */
bool pw_taint_may_be_untrusted(const pw_taint_policy *policy, const pw_page_node *value);
/* A quick bound on the taint that any path can leave, from the last few calls alone. */
pw_taint pw_taint_upper_bound(const pw_taint_policy *policy, const pw_page_node *unknown);
/* A bounded number of the paths, which live in the arena. */
pw_taint_paths pw_taint_find_paths(const pw_taint_rules *rules, const pw_page_node *unknown,
                                   bool passes_widenings, pw_arena *arena);
/* Whether a test of this value, which may be NULL, is a test of one on the path. */
bool pw_taint_is_tested_by(const pw_taint_path *path, const pw_page_node *tested);
/* The taint at the end of a path, under these constraints. `confidence` may be NULL. */
pw_taint pw_taint_along(const pw_taint_rules *rules, const pw_taint_path *path,
                        const pw_taint_constraint *constraints, size_t constraint_count,
                        pw_taint_confidence *confidence);

#endif
