/* Runs on the real VM, and the files that let a user repeat them. All are as pw_target describes.
 */
#ifndef PW_LANG_BEAM_HOST_REAL_H
#define PW_LANG_BEAM_HOST_REAL_H

#include "lang/beam/host/session.h"

bool pw_real_measure(const pw_session *session, const pw_inputs *inputs, const pw_budget *budget,
                     pw_outcome *outcome, pw_error *error);
void pw_real_confirm(const pw_session *session, pw_witness *const *witnesses, size_t count,
                     const pw_budget *budget);
bool pw_real_write_driver(const pw_session *session, const pw_inputs *inputs, const char *folder,
                          pw_error *error);
bool pw_real_write_tests(const pw_session *session, const pw_witness *const *witnesses,
                         size_t count, const char *folder, pw_error *error);

#endif
