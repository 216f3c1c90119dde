#include "output/taint/transfer.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

static void sanitize(pw_taint_safety safety, pw_taint *taint) {
  switch (safety) {
  case PW_TAINT_SAFE_NOWHERE: break;
  case PW_TAINT_SAFE_IN_TEXT: pw_taint_to_entities(taint, pw_charset_of("<>&")); break;
  case PW_TAINT_SAFE_IN_HTML:
  case PW_TAINT_SAFE_IN_URL: pw_taint_to_entities(taint, pw_charset_of("<>&'\"")); break;
  case PW_TAINT_SAFE_IN_SCRIPT:
  case PW_TAINT_SAFE_IN_STYLE: pw_taint_keep_only(taint, ~pw_charset_of("<>&'\"")); break;
  case PW_TAINT_SAFE_EVERYWHERE: *taint = (pw_taint){0};
  }
  taint->is_safe_url |= safety == PW_TAINT_SAFE_IN_URL;
  taint->is_safe_script |= safety == PW_TAINT_SAFE_IN_SCRIPT;
  taint->is_safe_style |= safety == PW_TAINT_SAFE_IN_STYLE;
}

/* A function may be declared for several contexts. */
static bool apply_declared(const pw_taint_policy *policy, const char *name, pw_taint *taint) {
  bool is_declared = false;
  for (size_t i = 0; i < policy->sanitizers.count; i++) {
    if (strcasecmp(policy->sanitizers.items[i].name, name) != 0) continue;
    sanitize(policy->sanitizers.items[i].safety, taint);
    is_declared = true;
  }
  return is_declared;
}

bool pw_taint_is_widening(const pw_page_node *unknown) {
  return unknown->unknown.step == PW_STEP_ANY_OF &&
         strcmp(unknown->unknown.name, PW_PAGE_ONE_OF) != 0;
}

bool pw_taint_transfer(const pw_taint_policy *policy, const pw_page_node *unknown,
                       unsigned position, pw_taint *taint) {
  assert(unknown->kind == PW_PAGE_UNKNOWN && position < unknown->unknown.count);
  pw_page_step step = unknown->unknown.step;
  if (step == PW_STEP_ANY_OF) return !pw_taint_is_widening(unknown);
  if (step != PW_STEP_CALL && step != PW_STEP_UNDEFINED) return true;
  if (apply_declared(policy, unknown->unknown.name, taint)) return true;
  const pw_page_semantics *semantics = pw_page_semantics_of(unknown);
  if (semantics->transfer) semantics->transfer(unknown, position, taint);
  return step == PW_STEP_CALL;
}
