/* The corpus that `bugs --out` writes for C. */
#ifndef PW_LANG_C_CORPUS_H
#define PW_LANG_C_CORPUS_H

#include "lang/c/entry/harness.h"

/* Makes the folder `corpus` in an existing one, with a .ktest file, a file of raw bytes or a folder
 * of them for each witness. */
bool pw_c_write_corpus(const pw_c_harness *harness, const pw_witness *const *witnesses,
                       size_t count, const char *folder, pw_error *error);

#endif
