/* Opens a PHP application as the command line describes it, and picks its entry points. */
#ifndef PW_LANG_PHP_PROJECT_OPEN_H
#define PW_LANG_PHP_PROJECT_OPEN_H

#include "base/ledger.h"
#include "base/map.h"
#include "base/strings.h"
#include "lang/php/project/program.h"

/* Globs are relative to the path; see listing.h. Settings are "NAME=VALUE". */
typedef struct pw_php_flags {
  pw_strings entries, excludes, libraries, defines, ini, templates;
  const char *prepend;       /* or NULL */
  size_t shard, shard_count; /* with a count, only entries whose position is `shard` modulo it */
} pw_php_flags;

/* Lists the files, and parses none but the prepended one. `path` is a folder, or one file. The
 * flags must outlive the program. NULL on failure. The ledger gets a gap for each folder that
 * cannot be read, and a bound for links that are not followed. */
pw_php_program *pw_php_program_open(const char *path, const pw_php_flags *flags, pw_ledger *ledger,
                                    pw_error *error);
/* NULL is allowed. */
void pw_php_program_close(pw_php_program *program);

bool pw_php_program_is_one_file(const pw_php_program *program);
/* The application's own PHP files have the indexes below this, in order of name. */
uint32_t pw_php_program_own_count(const pw_php_program *program);
/* The indexes of the entry points, in order of name. Only a shard may have none. */
const uint32_t *pw_php_program_entries(const pw_php_program *program, size_t *count);
/* Absolute folders. */
const pw_strings *pw_php_program_libraries(const pw_php_program *program);
/* A hash of the names of the entry points of all the shards. */
uint64_t pw_php_program_entries_digest(const pw_php_program *program);
/* The absolute paths of the PHP files, and after them those of all others that were named or have
 * been read so far. The caller releases the list. */
pw_strings pw_php_program_inputs(const pw_php_program *program);
/* The application's templates as text, in order of name: those that --templates names, or else all
 * of its files that have one of these endings. The caller releases the list. */
typedef PW_VECTOR(const pw_php_file *) pw_php_files;
pw_php_files pw_php_program_templates(pw_php_program *program, const pw_names *endings);
/* A file's name, which does not need it parsed. */
const char *pw_php_program_name(const pw_php_program *program, uint32_t index);

#endif
