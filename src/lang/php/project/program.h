/* An application's files and its deployment, shared by all workers. Every function but open and
 * close is safe to call from any thread. Nothing outside the root and the libraries is read. */
#ifndef PW_LANG_PHP_PROJECT_PROGRAM_H
#define PW_LANG_PHP_PROJECT_PROGRAM_H

#include "base/text.h"
#include "lang/php/syntax/ast.h"

typedef struct pw_php_program pw_php_program;

typedef struct pw_php_file {
  uint32_t index;   /* what the model calls it; dense from 0 */
  const char *path; /* absolute, with no link, "." or ".." in it */
  const char *name; /* for people: relative to the root where it is inside it */
  bool is_library;
  bool is_text;      /* it is a file read as text, and its tree has only literals; see text.h */
  const char *error; /* why it does not parse, or NULL */
  pw_php_tree tree;
  bool is_named; /* as an entry point, rather than by a folder or a glob */
} pw_php_file;

typedef struct pw_php_setting {
  const char *name, *value;
} pw_php_setting;

typedef struct pw_php_deployment {
  const char *root; /* the absolute folder */
  const pw_php_setting *defines, *ini;
  size_t define_count, ini_count;
  const pw_php_file *prepend; /* or NULL */
} pw_php_deployment;

typedef enum pw_php_presence {
  PW_PHP_MISSING, /* inside the root or a library, and not there */
  PW_PHP_IS_FILE,
  PW_PHP_IS_FOLDER,
  PW_PHP_OUTSIDE /* elsewhere, or behind a link that dangles or leads out: nothing is known */
} pw_php_presence;

const pw_php_deployment *pw_php_program_deployment(const pw_php_program *program);
/* The value given with --ini, or NULL. */
const char *pw_php_program_ini(const pw_php_program *program, const char *name);

/* What is at an absolute path, which may hold "." and "..". Answers are cached. */
pw_php_presence pw_php_program_probe(pw_php_program *program, const char *path);
/* The file at an absolute path, whatever its extension, parsed on first use. NULL unless the path
 * is PW_PHP_IS_FILE. */
const pw_php_file *pw_php_program_load(pw_php_program *program, const char *path);
/* The same file as text, which has an index of its own. NULL also if it cannot be a template. */
const pw_php_file *pw_php_program_load_text(pw_php_program *program, const char *path);
/* Where a file or folder really is, or NULL if it is missing or outside. */
const char *pw_php_program_real_path(pw_php_program *program, const char *path);
/* Appends the bytes of such a file, if there are at most `limit`. */
bool pw_php_program_read(pw_php_program *program, const char *path, size_t limit, pw_text *content);
/* What follows the root in a path, or in a text that starts with one; else all of it. */
const char *pw_php_program_relative(const pw_php_program *program, const char *path);
/* The absolute paths of the PHP files in the root and the libraries, sorted by strcmp. */
const char *const *pw_php_program_paths(const pw_php_program *program, size_t *count);
/* The same for the application's other files. */
const char *const *pw_php_program_other_paths(const pw_php_program *program, size_t *count);
const pw_php_file *pw_php_program_file(const pw_php_program *program, uint32_t index);

#endif
