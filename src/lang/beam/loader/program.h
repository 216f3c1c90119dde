/* The code that a target runs: modules, loaded when first needed and then never changed.
 *
 * Set a program up (folders, modules, interceptors) before any machine runs. After that, every
 * function here is safe to call from several threads. A program owns all that it returns. */
#ifndef PW_LANG_BEAM_LOADER_PROGRAM_H
#define PW_LANG_BEAM_LOADER_PROGRAM_H

#include "base/diagnostic.h"
#include "lang/beam/machine/machine.h"
#include "lang/beam/value/fun.h"

typedef struct pw_beam_program pw_beam_program;
typedef struct pw_beam_module pw_beam_module;

pw_beam_program *pw_beam_program_new(void);
void pw_beam_program_free(pw_beam_program *program);
pw_beam_atoms *pw_beam_program_atoms(const pw_beam_program *program);
/* The program that a machine runs. */
pw_beam_program *pw_beam_program_of(const pw_beam *beam);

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

/* Runs before a function, as a built-in would, and returns its result. Or it returns
 * PW_BEAM_NO_VALUE, and the function itself runs, on arguments that the interceptor may have
 * replaced. */
typedef pw_beam_value pw_beam_interceptor(pw_beam *beam, pw_beam_value *arguments, void *data);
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
/* On a path: NULL if there is no such module. One that is not valid ends the path. */
const pw_beam_module *pw_beam_find_module(pw_beam *beam, pw_beam_value name);
/* The user's modules that are loaded so far, by index from 0; NULL past the last. */
const pw_beam_module *pw_beam_program_users_module(pw_beam_program *program, size_t index);
/* For pw_beam_etf_options.find_lambda, with the program as the context. */
const pw_beam_lambda *pw_beam_program_find_lambda(void *program, pw_beam_value module,
                                                  uint32_t index, uint32_t checksum);
pw_place pw_beam_program_locate(pw_beam_program *program, pw_site site);

/* ---- Modules ---- */

const char *pw_beam_module_file(const pw_beam_module *module); /* the .beam */
bool pw_beam_module_is_users(const pw_beam_module *module);
const pw_beam_mfa *pw_beam_module_exports(const pw_beam_module *module, size_t *count);
/* Whether it has the function, exported or not. */
bool pw_beam_module_defines(const pw_beam_module *module, pw_beam_value name, unsigned arity);
bool pw_beam_module_is_exported(const pw_beam_module *module, pw_beam_value name, unsigned arity);
/* Where a function starts; no file if the module lacks it, or has no line numbers. */
pw_place pw_beam_module_function_place(const pw_beam_module *module, pw_beam_value name,
                                       unsigned arity);
/* The bytes of a chunk such as "Dbgi", "Attr" or "CInf", or NULL if there is none. */
const uint8_t *pw_beam_module_chunk(const pw_beam_module *module, const char *name, size_t *size);

#endif
