/* Runs on the real VM, and the files that let a user repeat them. All are as pw_target describes.
 */
#ifndef PW_LANG_BEAM_SESSION_REAL_RUN_H
#define PW_LANG_BEAM_SESSION_REAL_RUN_H

#include "lang/beam/session/session.h"

bool pw_beam_real_run_measure(const pw_beam_session *session, const pw_inputs *inputs,
                              const pw_budget *budget, pw_outcome *outcome, pw_error *error);
double pw_beam_real_run_time(const pw_beam_session *session, const pw_inputs *inputs,
                             const pw_budget *budget);
void pw_beam_real_run_confirm(const pw_beam_session *session, pw_witness *const *witnesses,
                              size_t count, const pw_budget *budget);
bool pw_beam_real_run_write_driver(const pw_beam_session *session, const pw_inputs *inputs,
                                   const char *folder, pw_error *error);
bool pw_beam_real_run_write_tests(const pw_beam_session *session,
                                  const pw_witness *const *witnesses, size_t count,
                                  const char *folder, pw_error *error);

#endif
