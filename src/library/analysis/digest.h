/* Hashes of what files hold, which are the same wherever the files are checked out. They tell a
 * change from none, and are no defence against forgery. A NULL path gives 0. */
#ifndef PW_LIBRARY_ANALYSIS_DIGEST_H
#define PW_LIBRARY_ANALYSIS_DIGEST_H

#include "explore/target/target.h"

uint64_t pw_digest_file(const char *path);
/* Of the names and contents of all files in a folder, at any depth. */
uint64_t pw_digest_folder(const char *path);
/* Of a source file and the headers that it includes, found beside it or by the -I of `flags`; or of
 * the sources in a project's folder. */
uint64_t pw_digest_sources(const char *path, const pw_strings *flags);
/* Of the commands of a compilation database, and of their sources. */
uint64_t pw_digest_build(const char *path);

#endif
