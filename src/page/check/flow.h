/* The ways by which untrusted data gets into a printed unknown. */
#ifndef PW_PAGE_CHECK_FLOW_H
#define PW_PAGE_CHECK_FLOW_H

#include "page/check/taint.h"

enum { PW_LONGEST_WAY = 40 };

typedef struct pw_way_step {
  const pw_page_node *value; /* an unknown, or a string or choice that holds the next step */
  uint16_t position;         /* the unknown's argument that holds the next step */
  bool follows_text;         /* the next step is not at the start of this one */
} pw_way_step;

/* A choice on a way, and through `outer` those before it. */
typedef struct pw_way_choice {
  const pw_page_condition *condition;
  bool holds;
  const struct pw_way_choice *outer;
} pw_way_choice;

/* From the printed value back to the source. */
typedef struct pw_way {
  const pw_way_step *steps;
  uint32_t count;
  const pw_way_choice *choices;
  pw_taint taint;        /* with no limit */
  const char *undefined; /* see pw_flow_taint */
} pw_way;

typedef struct pw_ways {
  const pw_way *items;
  size_t count;
  bool has_more; /* there are ways that were not followed, though nothing on them was widened */
} pw_ways;

/* A quick test that is false only if there is no way. */
bool pw_flow_may_be_untrusted(const pw_check_options *options, const pw_page_node *unknown);
/* Whether the unknown is a header after which the response is not shown as HTML. */
bool pw_flow_ends_html(const pw_page_node *unknown);

/* A quick bound on what any way can leave, from the last few calls alone. */
pw_taint pw_flow_worst(const pw_check_options *options, const pw_page_node *unknown);
/* A bounded number of the ways, which live in the arena. */
pw_ways pw_flow_ways(const pw_check_options *options, const pw_page_node *unknown,
                     bool passes_widenings, pw_arena *arena);
/* Whether the limit is about a value on the way. */
bool pw_flow_is_limited(const pw_way *way, const pw_taint_limit *limit);
/* What is left at the end of a way. `undefined`, if not NULL, is set to the name of a function on
 * it that nobody has described, to "" if the value was widened, or to NULL. */
pw_taint pw_flow_taint(const pw_check_options *options, const pw_way *way,
                       const pw_taint_limit *limits, size_t limit_count, const char **undefined);

#endif
