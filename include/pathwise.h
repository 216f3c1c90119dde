/* libpathwise: run `worst` or `bugs` from a program, on source files or on a target of your own.
 *
 * Results are the JSON documents that the commands write. Strings that come back are the caller's,
 * to free(). Nothing is printed. A function that fails returns NULL, and sets `*error` to such a
 * string if `error` is not NULL. */
#ifndef PATHWISE_H
#define PATHWISE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pathwise_program pathwise_program;

const char *pathwise_version(void);

/* One call in C, Elixir or Erlang files, as `--call` gives it. `files` ends in NULL. */
pathwise_program *pathwise_open(const char *const *files, const char *call, char **error);
void pathwise_close(pathwise_program *program);

/* Each takes at most `seconds`. `size` is n. */
char *pathwise_worst(pathwise_program *program, uint64_t size, double seconds, char **error);
char *pathwise_bugs(pathwise_program *program, uint64_t size, double seconds, char **error);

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

/* The input is called `input` in results, and its numbers lie in low..high. */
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
