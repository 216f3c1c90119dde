/* The code that a target runs: modules, loaded when first needed and then never changed.
 *
 * Set a program up (folders, modules, interceptors) before any machine runs. After that, every
 * function here is safe to call from several threads. A program owns all that it returns. */
#ifndef PW_LANG_BEAM_LOADER_PROGRAM_H
#define PW_LANG_BEAM_LOADER_PROGRAM_H

#include "base/diagnostic.h"
#include "lang/beam/code/linker.h"

typedef struct pw_beam_program pw_beam_program;

/* Borrows the linkage. */
pw_beam_program *pw_beam_program_new(const pw_beam_linkage *linkage);
void pw_beam_program_free(pw_beam_program *program);
const pw_beam_linkage *pw_beam_program_linkage(const pw_beam_program *program);

pw_beam_atoms *pw_beam_program_atoms(const pw_beam_program *program);

/* ---- Setting up ---- */

/* Appends a folder of .beam files to the code path. The user's modules are those in which failures
 * are placed, and whose lines are covered and profiled. */
void pw_beam_program_add_folder(pw_beam_program *program, const char *folder, bool is_users);
/* Loads a copy of a .beam file's bytes now, ahead of the code path. `file` names it in messages.
 * NULL if it is not valid, or a module of its name is loaded already. */
const pw_beam_module *pw_beam_program_add_module(pw_beam_program *program, const char *file,
                                                 const void *bytes, size_t size, bool is_users,
                                                 pw_error *error);
/* Likewise for a file on disk. */
const pw_beam_module *pw_beam_program_add_file(pw_beam_program *program, const char *file,
                                               bool is_users, pw_error *error);
/* Before a module loads: the path that places give for its source file, in place of the name with
 * the same last part that the compiler recorded. Stack traces keep that name. */
void pw_beam_program_set_source(pw_beam_program *program, pw_beam_value module, const char *file);

/* Applies to local calls too, and the function need not exist. Its module may be loaded already.
 * Several interceptors of one function run in the order given. */
void pw_beam_program_intercept(pw_beam_program *program, pw_beam_mfa function,
                               pw_beam_interceptor *run, void *data);
/* Makes the function's calls count for PW_COST_CALLS. */
void pw_beam_program_count_calls(pw_beam_program *program, pw_beam_mfa function);

/* ---- Looking up ---- */

/* Loads the module if need be. NULL with an empty message if the code path has no such module, and
 * with the file and the cause if it is not valid. */
const pw_beam_module *pw_beam_program_module(pw_beam_program *program, pw_beam_value name,
                                             pw_error *error);
/* Makes the function's record if there is none. Loads nothing. */
pw_beam_function *pw_beam_program_function(pw_beam_program *program, pw_beam_mfa name);

/* The user's modules that are loaded so far, by index from 0; NULL past the last. */
const pw_beam_module *pw_beam_program_users_module(pw_beam_program *program, size_t index);
/* For pw_beam_etf_options.find_lambda, with the program as the context. */
const pw_beam_lambda *pw_beam_program_find_lambda(void *program, pw_beam_value module,
                                                  uint32_t index, uint32_t checksum);
/* A copy of a text that lasts as long as the program. Equal texts have the same copy. */
const char *pw_beam_program_keep(pw_beam_program *program, const char *text);
/* The place of an instruction, from its location: the low half of a pw_site. */
pw_place pw_beam_program_locate(pw_beam_program *program, uint32_t location);

#endif
