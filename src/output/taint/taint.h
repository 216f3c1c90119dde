/* What an attacker can still put in a value, and whether that is enough where it is printed. */
#ifndef PW_OUTPUT_TAINT_TAINT_H
#define PW_OUTPUT_TAINT_TAINT_H

#include "output/taint/charset.h"
#include "output/taint/policy.h"

enum { PW_HARMLESS_SIZE = 2 }; /* no attack fits in so few bytes */

/* Zeroed is harmless. */
typedef struct pw_taint {
  pw_charset raw;
  pw_charset slashed;  /* only after a backslash */
  pw_charset entities; /* only as character references */
  bool is_json;        /* a whole JavaScript literal, whose own double quotes count as raw */
  bool has_fixed_start, is_own_host;
  bool is_safe_url, is_safe_script, is_safe_style; /* on a declared sanitizer's word */
} pw_taint;

/* escapes.c */
/* Which of a call's arguments can be in its result: a bit for each, the last for all the rest. */
uint8_t pw_taint_carriers(const pw_page_node *unknown);
/* Takes the taint of the argument at `position` to that of the unknown. False, with the taint
 * unchanged, if it is not known what was done to the value. */
bool pw_taint_apply(const pw_taint_rules *rules, const pw_page_node *unknown, unsigned position,
                    pw_taint *taint);
bool pw_taint_is_widening(const pw_page_node *unknown);
bool pw_taint_undoes(const pw_page_node *decoder, const pw_page_node *encoder);
/* What a filter of filter_var lets through. */
pw_charset pw_taint_filter_letters(int64_t filter);

/* constraints.c */
/* What the outcome of a test says about a value. `value` is NULL if it says nothing. */
typedef struct pw_taint_constraint {
  const pw_page_node *value;
  pw_charset allowed;
  bool fixes_start;
} pw_taint_constraint;

pw_taint_constraint pw_taint_constraint_of(const pw_taint_rules *rules,
                                           const pw_page_condition *atom, bool holds);

#endif
