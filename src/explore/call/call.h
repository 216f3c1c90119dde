/* A call as the user wrote it, in any of the languages: `dijkstra(int w[n][n] in 1..100, n, 0)`.
 *
 * An argument either declares an input, `TYPE NAME[DIMENSION]... [in LOW..HIGH]`, or is text that
 * only the front end can read. Such text may hold any balanced brackets, quotes, Erlang or Elixir
 * character literals, and Elixir sigils. */
#ifndef PW_EXPLORE_CALL_CALL_H
#define PW_EXPLORE_CALL_CALL_H

#include "base/vector.h"
#include "explore/call/expression.h"
#include "explore/call/scalar.h"
#include "explore/target/inputs.h"

typedef struct pw_argument {
  const char *text;           /* as written, trimmed */
  const pw_expression *value; /* if the text is an integer expression in n; else NULL */

  const pw_scalar *type; /* if it declares an input; else NULL, and the rest is unset */
  const char *name;
  size_t input; /* its place in pw_inputs */
  unsigned rank;
  const pw_expression *dimensions[PW_MAX_RANK];
  const pw_expression *low, *high; /* NULL without a range */
} pw_argument;

/* Owns everything in it, and the names of the inputs that it describes. */
typedef struct pw_call {
  pw_arena arena;
  const char *text;
  const char *function; /* "sort", "Sort.run", "lists:nth" */
  bool bare;            /* only a name was given */
  PW_VECTOR(pw_argument) arguments;
  size_t input_count;
} pw_call;

/* Either way the caller frees the call. */
bool pw_call_parse(const char *text, pw_call *call, pw_error *error);
/* The shape of the declared inputs at a size, without values. Fails if a dimension is negative, a
 * range is empty or outside its type, an expression overflows, or a limit of inputs.h is passed. */
bool pw_call_describe(const pw_call *call, uint64_t size, pw_inputs *inputs, pw_error *error);
void pw_call_free(pw_call *call);

const char *pw_call_skip_word(const char *text);
/* Past one word, quoted text or other character; NULL if it is a quote that never closes. */
const char *pw_call_skip_token(const char *at, pw_error *error);

#endif
