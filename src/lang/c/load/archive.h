/* A program's files as a linker sees the members of an archive, except that a member is compiled
 * only when it is asked for. It knows which of those that are compiled define each name. */
#ifndef PW_LANG_C_LOAD_ARCHIVE_H
#define PW_LANG_C_LOAD_ARCHIVE_H

#include "lang/c/load/compile.h"
#include "lang/c/project/catalog.h"

typedef struct pw_c_definition {
  pw_c_unit *unit;
  uint32_t symbol;
  struct pw_c_definition *next; /* of the same name, in the order of the units */
} pw_c_definition;

/* Start with the first four members, and the rest zeroed. */
typedef struct pw_c_archive {
  const pw_c_compiler *compiler;
  pw_c_units *units;
  LLVMContextRef context; /* for the modules that have to be parsed */
  pw_error *error;

  pw_c_catalog *catalog; /* of the optional units; NULL if all are compiled */
  pw_c_unit_list asked;
  pw_names names; /* numbered as `definitions` are */
  PW_VECTOR(pw_c_definition *) definitions;
  pw_c_candidates candidates;
  pw_arena arena;
} pw_c_archive;

/* Asks for the named files, those that may have constructors, and all of a small project. False if
 * the time ran out. Either way the caller closes it. */
bool pw_c_archive_open(pw_c_archive *archive);
void pw_c_archive_close(pw_c_archive *archive);

/* Has the next load compile the unit, unless it is compiled. */
void pw_c_archive_ask(pw_c_archive *archive, pw_c_unit *unit);
/* Asks for up to `most` of the files not yet compiled that have this evidence of defining a symbol,
 * the likeliest first. Gives how many. */
size_t pw_c_archive_ask_for(pw_c_archive *archive, const char *symbol, pw_c_evidence least,
                            size_t most);
/* Asks for the unit's C99 inline functions, which are then in its `inlined`. */
void pw_c_archive_ask_inlined(pw_c_archive *archive, pw_c_unit *unit);
/* Compiles what was asked for, and reads its symbols. False if the time ran out, or a named file
 * does not compile. */
bool pw_c_archive_load(pw_c_archive *archive);
/* Compiles these units again, unless they were compiled so, with all that the call may name. */
bool pw_c_archive_load_thoroughly(pw_c_archive *archive, size_t start, size_t end);
/* Compiles a file of C++ again so that it keeps the function, if it has just one of this name. */
bool pw_c_archive_load_using(pw_c_archive *archive, pw_c_unit *unit, const char *name);

/* Numbers a name, from 0. */
uint32_t pw_c_archive_number(pw_c_archive *archive, const char *name);

#endif
