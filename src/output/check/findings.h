/* The findings of the checks, and the choice of the best one for each kind and line. */
#ifndef PW_OUTPUT_CHECK_FINDINGS_H
#define PW_OUTPUT_CHECK_FINDINGS_H

#include "base/finding.h"
#include "output/check/options.h"
#include "output/markup/caveats.h"
#include "output/taint/path.h"
#include "output/taint/sink.h"
#include "page/http.h"

typedef struct pw_check_finding {
  /* Its remarks go from the source to the print, or name the other tag that is involved. */
  pw_finding base;
  pw_check_kind check;
  pw_taint_confidence confidence;
  const char *condition;   /* the outcomes of the tests nearest to it, on one path */
  pw_http_request request; /* one that takes that path */
  bool is_joined;          /* its place is known to be where the data is joined to markup */
  bool needs_more;         /* the path also depends on something that the request does not set */
  /* Only for a finding of untrusted data. */
  struct {
    const char *description; /* such as "a double-quoted attribute"; NULL in other findings */
    bool has_marker;         /* the request carries PW_SINK_MARKER to it */
    pw_sink_context reached; /* where the marker should end up */
  } sink;
} pw_check_finding;

typedef PW_VECTOR(pw_check_finding) pw_check_finding_list;

/* Half of a flow through the session; see session.h. */
typedef struct pw_check_session_flow {
  const char *key; /* see page/session.h */
  pw_taint taint;  /* as it is stored, or as it is printed if anything was stored */
  pw_check_finding finding;
  pw_html_state state; /* in which it is printed */
  bool may_be_array;   /* what is stored */
} pw_check_session_flow;

typedef PW_VECTOR(pw_check_session_flow) pw_check_session_flows;

/* Zeroed is empty. It owns all that its findings point to, but the names of files. */
typedef struct pw_check_findings {
  pw_check_finding_list decided;
  /* Suspects that were too hard to decide. They have only a check, a kind and a place. */
  pw_check_finding_list undecided;
  pw_check_session_flows stores, loads;
  pw_markup_caveats caveats;
  pw_arena arena;
} pw_check_findings;

static inline bool pw_check_finding_is_sure(const pw_check_finding *finding) {
  return finding->confidence.level == PW_TAINT_SURE;
}

/* Equal for findings of one kind and line that are both sure, or both not. */
uint64_t pw_check_finding_key(const pw_check_finding *finding);
/* Sorts by place, and keeps the best finding of each kind and line. An undecided suspect stays only
 * where there is none. */
void pw_check_findings_keep_best(pw_check_findings *findings);
void pw_check_findings_free(pw_check_findings *findings);

#endif
