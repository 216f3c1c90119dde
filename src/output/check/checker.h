/* What all the checks of one page share: where the traversal is, whether a suspect there is
 * feasible, and how much effort each line may take. */
#ifndef PW_OUTPUT_CHECK_CHECKER_H
#define PW_OUTPUT_CHECK_CHECKER_H

#include "output/check/findings.h"
#include "output/check/path_condition.h"
#include "page/sources.h"

typedef struct pw_check_page {
  const pw_page_model *model;
  const char *entry;
  const pw_page_sources *sources;
  const pw_page_language *language;
} pw_check_page;

typedef struct pw_checker {
  const pw_check_page *page;
  pw_taint_rules rules;
  pw_check_findings *findings;
  pw_budget budget;
  pw_markup markup;
  pw_decider decider;
  pw_check_paths paths;

  /* Where the traversal is. */
  pw_check_path path;
  const pw_page_node *print, *loop; /* the innermost PRINT and REPEAT around it, or NULL */
  pw_check_path loop_path;          /* at the start of that loop */

  pw_map reported, undecided, efforts; /* by pw_check_finding_key */
} pw_checker;

/* Tokenizes the page. The checker must not be moved afterwards. */
void pw_checker_start(pw_checker *self, const pw_check_page *page, const pw_check_options *options,
                      const pw_budget *budget, pw_check_findings *findings);
/* Leaves the caveats in the findings, and frees the rest. */
void pw_checker_finish(pw_checker *self);

/* Whether the suspect has a place, and nothing like it has been reported there. */
bool pw_checker_is_new(const pw_checker *self, const pw_check_finding *suspect);
/* Whether a request can take the present path, and the path `earlier` too, while `condition` holds
 * and the attack, if there is one, stays harmful. If that is too hard to tell, the suspect is
 * recorded as undecided, and the answer is false. */
bool pw_checker_is_feasible(pw_checker *self, const pw_check_finding *suspect,
                            pw_check_path earlier, pw_bdd condition,
                            const pw_decider_attack *attack);
void pw_checker_leave_undecided(pw_checker *self, const pw_check_finding *suspect);
/* Takes steps from those that are left for suspects like this one. */
void pw_checker_charge(pw_checker *self, const pw_check_finding *suspect, uint64_t steps);
/* Adds the suspect that was last found feasible, with its condition and a request. `marker` is what
 * the attack's value should be, or NULL if there is no attack. */
void pw_checker_report(pw_checker *self, pw_check_finding *finding, const char *marker);

#endif
