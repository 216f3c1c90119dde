/* Inputs that the user supplies in files: a corpus to start from, or one input for `worst` to
 * measure. */
#ifndef PW_LIBRARY_ANALYSIS_USER_INPUTS_H
#define PW_LIBRARY_ANALYSIS_USER_INPUTS_H

#include "base/text.h"
#include "explore/target/target.h"

typedef PW_VECTOR(pw_text) pw_texts;

/* Appends the contents of a folder's files, in the order of their names. */
bool pw_user_inputs_read_corpus(const char *folder, pw_texts *corpus, pw_error *error);
/* The same for a folder that may have no files. It also counts the files and folders in it. */
bool pw_user_inputs_read_folder(const char *folder, pw_texts *corpus, size_t *entry_count,
                                pw_error *error);
void pw_user_inputs_free_corpus(pw_texts *corpus);
/* Reads the raw elements of the call's one input, or a folder with NAME.bin for each. With a size
 * of 0, it takes the size that fits them. Either way the caller frees the inputs. */
bool pw_user_inputs_read(const char *path, const pw_target *target, uint64_t size,
                         pw_inputs *inputs, pw_error *error);

#endif
