/* What an attacker can still put in a value, and whether that is enough where it is printed. */
#ifndef PW_PAGE_CHECK_TAINT_H
#define PW_PAGE_CHECK_TAINT_H

#include "page/check/check.h"
#include "page/check/letters.h"
#include "page/check/tokenizer.h"

enum { PW_HARMLESS_SIZE = 2 }; /* no attack fits in so few bytes */

/* Zeroed is harmless. */
typedef struct pw_taint {
  pw_letters raw;
  pw_letters slashed;  /* only after a backslash */
  pw_letters entities; /* only as character references */
  bool is_json;        /* a whole JavaScript literal, whose own double quotes count as raw */
  bool has_fixed_start, is_own_host;
  bool is_safe_url, is_safe_script, is_safe_style; /* on a declared sanitizer's word */
} pw_taint;

/* escapes.c */
/* Which of a call's arguments can be in its result: a bit for each, the last for all the rest. */
uint8_t pw_taint_carriers(const pw_page_node *unknown);
/* Takes the taint of the argument at `position` to that of the unknown. False, with the taint
 * unchanged, if it is not known what was done to the value. */
bool pw_taint_apply(const pw_check_options *options, const pw_page_node *unknown, unsigned position,
                    pw_taint *taint);
bool pw_taint_is_widening(const pw_page_node *unknown);
bool pw_taint_undoes(const pw_page_node *decoder, const pw_page_node *encoder);
/* What a filter of filter_var lets through. */
pw_letters pw_taint_filter_letters(int64_t filter);

/* limits.c */
/* What the outcome of a test says about a value. `value` is NULL if it says nothing. */
typedef struct pw_taint_limit {
  const pw_page_node *value;
  pw_letters allowed;
  bool fixes_start;
} pw_taint_limit;

pw_taint_limit pw_taint_limit_of(const pw_check_options *options, const pw_page_condition *atom,
                                 bool holds);

/* hazard.c */
#define PW_CHECK_MARKER "pwmarker"

typedef struct pw_hazard {
  const char *ability; /* as in "it can ..." */
  char marker[64];     /* a harmless value that shows it */
  uint8_t landing;     /* what pw_hazard_landing gives where the marker then is */
} pw_hazard;

/* False if the value is safe there. */
bool pw_hazard_find(const pw_html_state *state, const pw_taint *taint, pw_hazard *hazard);
/* The kind of place that a state is, as far as it matters to an attacker. */
uint8_t pw_hazard_landing(const pw_html_state *state);
/* Such as "a JavaScript string in a double-quoted attribute". */
void pw_hazard_describe(const pw_html_state *state, pw_text *text);

#endif
