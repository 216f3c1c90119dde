/* Confirmation: sends each finding's request to the real runtime, and looks at the HTML context in
 * which its marker lands. This runs the application's code. */
#ifndef PW_OUTPUT_CHECK_CONFIRM_H
#define PW_OUTPUT_CHECK_CONFIRM_H

#include "output/check/findings.h"
#include "page/application.h"

/* Sets the verdict of each sure finding of untrusted data. False if the runtime could not be set up
 * or started; the findings that are left are then undecided. */
bool pw_check_confirm(pw_check_findings *findings, const pw_application *application,
                      const pw_budget *budget, pw_error *error);

#endif
