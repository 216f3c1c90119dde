/* A function's record, through which every call of it goes. It is the BEAM's export entry:
 * changing where it points loads, replaces or intercepts the function for all callers. */
#ifndef PW_LANG_BEAM_CODE_FUNCTION_H
#define PW_LANG_BEAM_CODE_FUNCTION_H

#include "lang/beam/code/bif.h"
#include "lang/beam/code/word.h"

#include <assert.h>
#include <stdatomic.h>

typedef struct pw_beam_module pw_beam_module;

typedef struct pw_beam_interception {
  pw_beam_interceptor *run;
  void *data;
  struct pw_beam_interception *next;
} pw_beam_interception;

/* One for each Module:Name/Arity that has been mentioned, whether or not it exists. */
struct pw_beam_function {
  /* Where calls from other modules, and from its own, go: to its body or to one of its stubs. */
  const pw_beam_word *_Atomic outside;
  const pw_beam_word *_Atomic inside;
  pw_beam_mfa name;
  const pw_beam_bif *builtin;
  pw_beam_interception *interceptions;
  bool counted; /* its calls count for PW_COST_CALLS */

  /* Set as its module is loaded, and read only by those who have seen that happen. */
  bool exported, native, withheld;
  const pw_beam_module *module;
  const pw_beam_word *body;

  /* Instructions of one operand. The first runs whatever stands in for the body; the second loads
   * the module. */
  pw_beam_word enter[PW_BEAM_HEADER_WORDS + 1], resolve[PW_BEAM_HEADER_WORDS + 1];
};

/* A function's key in a pw_map. */
static inline uint64_t pw_beam_mfa_key(pw_beam_mfa name) {
  assert(pw_beam_is_atom(name.module) && pw_beam_is_atom(name.name) &&
         name.arity <= PW_BEAM_MAX_ARITY);
  return (name.module >> 3) << 36 | (name.name >> 3) << 8 | name.arity;
}

static inline const pw_beam_word *pw_beam_function_inside(const pw_beam_function *function) {
  return atomic_load_explicit(&function->inside, memory_order_acquire);
}

static inline const pw_beam_word *pw_beam_function_outside(const pw_beam_function *function) {
  return atomic_load_explicit(&function->outside, memory_order_acquire);
}

#endif
