/* Puts the path to a finding into words. The texts live in the arena. */
#ifndef PW_OUTPUT_CHECK_EXPLAIN_H
#define PW_OUTPUT_CHECK_EXPLAIN_H

#include "output/check/findings.h"
#include "output/decide/decider.h"
#include "page/sources.h"

/* The outcomes of the tests nearest to the decider's last success, in the program's order. */
const char *pw_check_explain_condition(const pw_decider *decider, const pw_page_sources *sources,
                                       pw_arena *arena);
/* Gives the finding, which has its place and sink, a remark for each step from source to print. */
void pw_check_explain_taint(const pw_taint_path *path, const pw_page_sources *sources,
                            pw_arena *arena, pw_check_finding *finding);

#endif
