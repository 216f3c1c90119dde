/* The files that are a program's inputs. The libc asks for the bytes of each as a stream of its
 * name; see runtime/c/libc/streams.h.
 *
 * A call declares one as `file NAME[n]`. It is taken out of the call, which passes the path
 * NAME.bin in its place. `--file PATH[n]` declares one at a path of the user's choice. Where
 * pathwise has made up arguments that the program may open, it offers them two more, named by their
 * paths. */
#ifndef PW_LANG_C_ENTRY_FILES_H
#define PW_LANG_C_ENTRY_FILES_H

#include "base/strings.h"
#include "base/text.h"
#include "explore/call/call.h"
#include "explore/call/sizes.h"

/* A real file, by its path from the working folder. */
typedef struct pw_c_file_copy {
  const char *path, *bytes;
  size_t size;
} pw_c_file_copy;

/* Zeroed has none. */
typedef struct pw_c_files {
  pw_arena arena;
  bool are_offered;
  pw_call inputs;          /* each argument is a file */
  pw_strings paths;        /* of each of those */
  size_t passed, declared; /* how many the call passes, which are first; and with those of --file */
  PW_VECTOR(pw_c_file_copy) copies; /* for reproducers */
} pw_c_files;

/* Whether a value of --file declares an input, and so names no real file. */
bool pw_c_files_declares(const char *option);
/* Fills in `inputs` from the call and the values of --file. If the call declares any file, appends
 * to `rest` the call with their paths. `sizes` may be NULL. */
bool pw_c_files_take(pw_c_files *files, const pw_call *call, const pw_strings *options,
                     pw_named_sizes *sizes, pw_text *rest, pw_error *error);
/* Checks the declared files at the inputs' size. If their lengths are exact, appends them. */
bool pw_c_files_describe(const pw_c_files *files, bool is_exact, pw_inputs *inputs,
                         pw_error *error);
/* Whether a path can lead out of the working folder. */
bool pw_c_files_is_outside(const char *path);
void pw_c_files_free(pw_c_files *files);

#endif
