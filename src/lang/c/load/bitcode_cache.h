/* Runs clang only for what the cache does not have.
 *
 * An entry's key is the clang, its arguments and environment, and the source's content. Its value
 * is a record of the headers, which has to hold still, and then the bitcode. */
#ifndef PW_LANG_C_LOAD_BITCODE_CACHE_H
#define PW_LANG_C_LOAD_BITCODE_CACHE_H

#include "lang/c/load/clang.h"

/* Threads may share it. */
typedef struct pw_c_bitcode_cache pw_c_bitcode_cache;

/* Borrows the budget, and the temporary folder of this run. */
pw_c_bitcode_cache *pw_c_bitcode_cache_new(const char *folder, const pw_budget *budget);
void pw_c_bitcode_cache_free(pw_c_bitcode_cache *cache);
/* As pw_c_clang_run, for arguments that compile one file, whose text is `source`. The source and
 * the bitcode, which is replaced, may be the same text. */
bool pw_c_bitcode_cache_compile(pw_c_bitcode_cache *cache, const pw_c_words *arguments,
                                const pw_text *source, const char *subject, pw_text *bitcode,
                                pw_error *error);

#endif
