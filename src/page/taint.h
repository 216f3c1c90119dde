/* The abstract domain of taint analysis: which characters an attacker can still get into a value.
 *
 * It is part of the model because a front end describes its functions in these terms (semantics.h).
 */
#ifndef PW_PAGE_TAINT_H
#define PW_PAGE_TAINT_H

#include "page/charset.h"
#include "page/model.h"

enum { PW_TAINT_HARMLESS_SIZE = 2 }; /* no attack fits in so few bytes */

/* Zeroed is harmless. */
typedef struct pw_taint {
  pw_charset raw;
  pw_charset slashed;   /* only after a backslash */
  pw_charset entities;  /* only as character references */
  bool is_json;         /* a whole JavaScript literal, whose own double quotes count as raw */
  bool has_fixed_start; /* the attacker cannot make it begin with a scheme such as javascript: */
  bool is_own_host;     /* it is the name by which the request addressed the server */
  bool is_safe_url, is_safe_script, is_safe_style; /* by a sanitizer that the user declared */
} pw_taint;

/* What the outcome of a test says about the characters of a value. */
typedef struct pw_taint_constraint {
  const pw_page_node *value; /* NULL if it says nothing */
  pw_charset allowed;
  bool fixes_start;
  const pw_page_node *start; /* then a constant with which the value may begin, or NULL */
} pw_taint_constraint;

/* The value holds only these characters. */
static inline pw_taint_constraint pw_taint_only(const pw_page_node *value, pw_charset allowed) {
  return (pw_taint_constraint){value, .allowed = allowed};
}

/* The value is one that the program chose, so none of it is the attacker's. */
static inline pw_taint_constraint pw_taint_none(const pw_page_node *value) {
  return (pw_taint_constraint){value, .fixes_start = true};
}

/* The value begins with `prefix`. That says nothing unless it is a constant which rules out
 * "javascript:". */
pw_taint_constraint pw_taint_starts_with(const pw_page_node *value, const pw_page_node *prefix);

/* Whether there is such a value, and nothing of the request is in it. */
static inline bool pw_taint_is_absent_from(const pw_page_node *value) {
  return value && !(value->flags & PW_PAGE_TAINTED);
}

/* The steps from which transfer functions are made. */
void pw_taint_keep_only(pw_taint *taint, pw_charset kept);
void pw_taint_to_entities(pw_taint *taint, pw_charset escaped);
void pw_taint_add_slashes(pw_taint *taint, pw_charset escaped);
/* A decoder gives anything at all to one who can write its escape character. */
void pw_taint_decode(pw_taint *taint, char escape);

#endif
