/* Sorts the words of a compile command into those that are kept, ignored and dropped.
 *
 * A flag is kept if it changes what the source means, and passed over if it is known not to. Any
 * other is dropped, and the result has to say so. No flag that runs a program or writes a file is
 * ever kept. */
#ifndef PW_LANG_C_LOAD_FLAGS_H
#define PW_LANG_C_LOAD_FLAGS_H

#include "base/memory.h"
#include "lang/c/load/clang.h"

typedef struct pw_c_flags {
  pw_c_words kept; /* for clang, in order; paths are absolute */
  pw_c_words dropped;
} pw_c_flags;

/* Splits as a shell would, but expands nothing. The words live in the arena. */
void pw_c_split_command(pw_arena *arena, const char *command, pw_c_words *words);
/* Appends the flags of a command that runs in `directory`. They live in the arena. */
void pw_c_flags_read(pw_arena *arena, const char *directory, const pw_c_words *command,
                     pw_c_flags *flags);
void pw_c_flags_append(pw_c_flags *flags, const pw_c_flags *more);
void pw_c_flags_free(pw_c_flags *flags);

/* The path as seen from the folder; without links and dots, if the file is there. */
const char *pw_c_resolve_path(pw_arena *arena, const char *folder, const char *path);

#endif
