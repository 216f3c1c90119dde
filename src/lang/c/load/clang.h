/* Runs the clang that belongs to the LLVM we are linked with. */
#ifndef PW_LANG_C_LOAD_CLANG_H
#define PW_LANG_C_LOAD_CLANG_H

#include "base/budget.h"
#include "base/diagnostic.h"
#include "base/strings.h"
#include "base/text.h"

/* The last line of what -v prints before it compiles. */
#define PW_C_CLANG_SEARCH_END "End of search list.\n"

typedef pw_strings pw_c_words;

/* Adds the words of a NULL-terminated list, which it borrows. */
void pw_c_words_add(pw_c_words *words, const char *const *list);

/* Its path or name, which the caller frees. */
char *pw_c_clang_find(void);
/* Runs clang with these arguments, and appends its standard output to `output` unless that is NULL.
 * The error is clang's first, as "file:line: cause"; one without a place is put to `subject`.
 * Its own temporary files go in `folder`, so that none is left if it has to be ended. */
bool pw_c_clang_run(const pw_c_words *arguments, const char *folder, const char *subject,
                    const pw_budget *budget, pw_text *output, pw_error *error);
/* The same, and appends its standard error to `said`. */
bool pw_c_clang_hear(const pw_c_words *arguments, const char *folder, const char *subject,
                     const pw_budget *budget, pw_text *output, pw_text *said, pw_error *error);
/* Adds to a key of the cache what tells this clang from others. False if it will not say. */
bool pw_c_clang_identify(const char *folder, const pw_budget *budget, pw_text *key);

#endif
