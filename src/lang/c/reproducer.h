/* Writes driver.c: a stand-alone program that reads each input from NAME.bin and makes the call. */
#ifndef PW_LANG_C_REPRODUCER_H
#define PW_LANG_C_REPRODUCER_H

#include "lang/c/entry/harness.h"

/* Its head comment has the command that builds it. The .bin files are the caller's to write. */
bool pw_c_write_reproducer(const pw_c_harness *harness, const pw_inputs *inputs, const char *folder,
                           pw_error *error);
/* Likewise, built with the sanitizer that shows the witness's fault. */
bool pw_c_write_failure(const pw_c_harness *harness, const pw_witness *witness, const char *folder,
                        pw_error *error);

#endif
