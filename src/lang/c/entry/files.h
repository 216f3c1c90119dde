/* The files that are a program's inputs.
 *
 * A call declares one as `file NAME[n]`. It is taken out of the call, which passes the path
 * NAME.bin in its place, and the libc asks for its bytes as a stream of that name; see
 * runtime/c/libc/streams.h. Where pathwise has made up arguments that the program may open, it also
 * offers them two files, whose names are their paths. */
#ifndef PW_LANG_C_ENTRY_FILES_H
#define PW_LANG_C_ENTRY_FILES_H

#include "base/text.h"
#include "explore/call/call.h"

/* A real file, by its path from the working folder. */
typedef struct pw_c_file_copy {
  const char *path, *bytes;
  size_t size;
} pw_c_file_copy;

/* Zeroed has none. */
typedef struct pw_c_files {
  bool are_offered;
  pw_call inputs; /* each argument is a file: those that are declared, and then those offered */
  size_t declared;
  PW_VECTOR(pw_c_file_copy) copies; /* for reproducers; their strings are the harness's */
} pw_c_files;

/* Fills in `inputs`. If the call declares any file, appends to `rest` the call with their paths. */
bool pw_c_files_take(pw_c_files *files, const pw_call *call, pw_text *rest, pw_error *error);
/* Checks the declared files at the inputs' size. If their lengths are exact, appends them. */
bool pw_c_files_describe(const pw_c_files *files, bool is_exact, pw_inputs *inputs,
                         pw_error *error);
/* The path of an input, in the arena. */
const char *pw_c_files_path(const pw_c_files *files, size_t input, pw_arena *arena);
void pw_c_files_free(pw_c_files *files);

#endif
