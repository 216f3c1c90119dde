/* libpathwise: run `worst`, `bugs` or `output` from a program, on source files or on a target of
 * your own. docs/library.md is the reference.
 *
 * Results are the JSON documents that the commands write, on one line. Strings that come back are
 * the caller's, to free(). A function that fails returns NULL, and sets `*error` to such a string
 * if `error` is not NULL; it is NULL if even that could not be allocated.
 *
 * Source files are analysed in child processes. Whatever happens there, the caller's process prints
 * nothing, goes on running, and has its answer within the time limit. For a target of your own, see
 * pathwise_define. Any number of threads may run analyses at once. */
#ifndef PATHWISE_H
#define PATHWISE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The build reads the project's version from these three lines. */
#define PATHWISE_VERSION_MAJOR 0
#define PATHWISE_VERSION_MINOR 2
#define PATHWISE_VERSION_PATCH 0

/* For #if: version 1.2.3 is 10203. */
#define PATHWISE_VERSION_NUMBER                                                                    \
  (PATHWISE_VERSION_MAJOR * 10000 + PATHWISE_VERSION_MINOR * 100 + PATHWISE_VERSION_PATCH)
/* As a string: "1.2.3". */
#define PATHWISE_VERSION                                                                           \
  PATHWISE_SPELL_(PATHWISE_VERSION_MAJOR, PATHWISE_VERSION_MINOR, PATHWISE_VERSION_PATCH)
#define PATHWISE_SPELL_(major, minor, patch) PATHWISE_QUOTE_(major, minor, patch)
#define PATHWISE_QUOTE_(major, minor, patch) #major "." #minor "." #patch

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pathwise_program pathwise_program;

/* The PATHWISE_VERSION that the library was built with. */
const char *pathwise_version(void);

/* One call in C, Elixir or Erlang files, as `--call` gives it. `files` ends in NULL. It checks
 * that the files can be read; each analysis compiles them, and reports any error in the call. */
pathwise_program *pathwise_open(const char *const *files, const char *call, char **error);
void pathwise_close(pathwise_program *program);

/* Each takes at most `seconds`. `size` is n. */
char *pathwise_worst(pathwise_program *program, uint64_t size, double seconds, char **error);
char *pathwise_bugs(pathwise_program *program, uint64_t size, double seconds, char **error);

/* ---- Options ---- */

/* A flag that ends analyses early. They return what they have found, as they do when time is up. */
typedef struct pathwise_cancellation pathwise_cancellation;

/* NULL if there is no memory. */
pathwise_cancellation *pathwise_cancellation_new(void);
/* Sets the flag for good. Any thread or signal handler may call it. */
void pathwise_cancel(pathwise_cancellation *cancellation);
/* Only once the analyses that use it have returned. NULL is allowed. */
void pathwise_cancellation_free(pathwise_cancellation *cancellation);

/* Start from PATHWISE_OPTIONS_INIT. A member that is zero has the command's default. Lists end in
 * NULL. An analysis refuses a member that it has no use for.
 *
 * Later versions only add members at the end, and `struct_size` tells which the caller has. */
typedef struct pathwise_options {
  size_t struct_size;
  double seconds;      /* the call returns within this time; 60 by default */
  uint64_t memory_mib; /* resident memory beyond what the caller holds; 2,048 by default */
  uint64_t jobs;       /* threads; one for each core by default */
  uint64_t seed;       /* for random choices */
  pathwise_cancellation *cancellation;

  uint64_t size;            /* worst, which needs it, and bugs: n */
  uint64_t depth;           /* bugs: the most decisions on one path */
  const char *cost;         /* worst: "instructions", "calls:FUNCTION" or "bytes" */
  const char *const *flags; /* worst, bugs: "-IDIR", "-DNAME=VALUE", "-LDIR" or "-lNAME" */
  const char *checks;       /* bugs, output: as --check, such as "leak,misaligned" or "xss" */
  /* output: as --entry, --exclude and --library */
  const char *const *entries, *const *excludes, *const *libraries;
  uint64_t isolate; /* not 0: run a target of your own in a child process; see pathwise_define */
  const char *const *sizes; /* worst, bugs: sizes besides n, such as "m=50" */
  const char *const *files; /* worst, bugs: real files and folders that a C program may read */
} pathwise_options;

#define PATHWISE_OPTIONS_INIT                                                                      \
  {                                                                                                \
    sizeof(pathwise_options), 0, 0, 0, 0, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, \
        NULL                                                                                       \
  }

/* In these, NULL options are the defaults. */
char *pathwise_worst_with(pathwise_program *program, const pathwise_options *options, char **error);
char *pathwise_bugs_with(pathwise_program *program, const pathwise_options *options, char **error);
/* `pathwise output` on a PHP file, or an application's folder. */
char *pathwise_output(const char *path, const pathwise_options *options, char **error);

/* ---- A target of your own, such as an interpreter for another language ---- */

typedef struct pathwise_path pathwise_path;
/* A signed 64-bit number that may depend on the input. It lasts for one path. */
typedef uint32_t pathwise_value;

/* Arithmetic wraps around. A comparison gives 1 or 0. */
typedef enum pathwise_operator {
  PATHWISE_ADD,
  PATHWISE_SUBTRACT,
  PATHWISE_MULTIPLY,
  PATHWISE_AND,
  PATHWISE_OR,
  PATHWISE_XOR,
  PATHWISE_EQUAL,
  PATHWISE_LESS
} pathwise_operator;

/* Runs one path on an input of `size` numbers. Given the same answers it must do the same, and
 * several threads may be in it at once. It is its own real runtime: answers are checked by running
 * it again. */
typedef void pathwise_run(pathwise_path *path, uint64_t size, void *context);

/* The input is called `input` in results, and its numbers lie in low..high.
 *
 * `run` is called in the caller's process, on the library's threads, and never after the analysis
 * has returned. So it may change the caller's state, but the time limit holds only if it heeds
 * pathwise_spend, and a crash in the analysis is the caller's own. With the option `isolate` it
 * runs in a forked copy of the process instead, and is then as safe as source files are. */
pathwise_program *pathwise_define(const char *name, int64_t low, int64_t high, pathwise_run *run,
                                  void *context, char **error);

pathwise_value pathwise_input(pathwise_path *path, uint64_t index);
pathwise_value pathwise_number(pathwise_path *path, int64_t number);
pathwise_value pathwise_apply(pathwise_path *path, pathwise_operator op, pathwise_value left,
                              pathwise_value right);
/* Whether the value is not 0 on this path. `site` numbers the place that asks; a line will do. */
bool pathwise_branch(pathwise_path *path, uint32_t site, pathwise_value value);
/* The number that the value is on this path. Its other numbers are other paths. */
int64_t pathwise_concretize(pathwise_path *path, uint32_t site, pathwise_value value);
/* Adds to the path's cost. Call it in every loop, and return once it gives false. */
bool pathwise_spend(pathwise_path *path, uint64_t steps);
/* Ends the path as a failed assertion. Return soon after. */
void pathwise_fail(pathwise_path *path, uint32_t site, const char *message);

#ifdef __cplusplus
}
#endif

#endif
