/* What the user says of taint: which sources are untrusted, and which functions sanitize. */
#ifndef PW_OUTPUT_TAINT_POLICY_H
#define PW_OUTPUT_TAINT_POLICY_H

#include "base/diagnostic.h"
#include "base/memory.h"
#include "base/vector.h"
#include "page/language.h"

/* The contexts that `--sanitizer NAME=CONTEXT` can name. */
typedef enum pw_taint_safety {
  PW_TAINT_SAFE_NOWHERE,
  PW_TAINT_SAFE_IN_TEXT,
  PW_TAINT_SAFE_IN_HTML, /* text and quoted attributes, as are all that follow */
  PW_TAINT_SAFE_IN_URL,
  PW_TAINT_SAFE_IN_SCRIPT,
  PW_TAINT_SAFE_IN_STYLE,
  PW_TAINT_SAFE_EVERYWHERE
} pw_taint_safety;

typedef struct pw_taint_sanitizer {
  const char *name;
  pw_taint_safety safety;
} pw_taint_sanitizer;

/* Zeroed, it trusts everything. */
typedef struct pw_taint_policy {
  unsigned untrusted; /* a bit for each pw_page_source */
  PW_VECTOR(const char *)
  sources; /* functions whose results are untrusted; the names are borrowed */
  PW_VECTOR(pw_taint_sanitizer) sanitizers;
  pw_arena arena;
} pw_taint_policy;

/* All that taint analysis needs to know beside a model. */
typedef struct pw_taint_rules {
  const pw_taint_policy *policy;
  const pw_page_language *language;
} pw_taint_rules;

/* Adds a list such as "database,session", as --untrusted takes it. */
bool pw_taint_distrust(pw_taint_policy *policy, const char *kinds, pw_error *error);
/* Adds "NAME=CONTEXT", as --sanitizer takes it. */
bool pw_taint_add_sanitizer(pw_taint_policy *policy, const char *setting, pw_error *error);
/* These ignore the case of the function's name. */
bool pw_taint_is_declared_source(const pw_taint_policy *policy, const char *name);
bool pw_taint_is_declared_sanitizer(const pw_taint_policy *policy, const char *name);
void pw_taint_policy_free(pw_taint_policy *policy);

#endif
