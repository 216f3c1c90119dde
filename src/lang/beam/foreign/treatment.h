/* The rules that say what becomes of a call to a function that needs the real VM or the world
 * outside it. */
#ifndef PW_LANG_BEAM_FOREIGN_TREATMENT_H
#define PW_LANG_BEAM_FOREIGN_TREATMENT_H

#include <stdbool.h>

typedef enum pw_beam_treatment {
  PW_BEAM_TREAT_AS_USUAL, /* its bytecode runs; if it has none, it is refused */
  PW_BEAM_TREAT_AS_PURE,  /* its bytecode runs; if it has none, the helper runs it */
  PW_BEAM_TREAT_ON_HELPER,
  PW_BEAM_TREAT_AS_FACT, /* likewise, but another installation might answer otherwise */
  PW_BEAM_TREAT_AS_DONE, /* it does nothing, and returns `answer` */
  PW_BEAM_TREAT_AS_EFFECT
} pw_beam_treatment;

typedef struct pw_beam_call_rule {
  const char *modules;
  const char *functions; /* each Name, Name/Arity or Prefix*, with spaces between */
  pw_beam_treatment treatment;
  const char *answer; /* an atom's name, or NULL for [] */
} pw_beam_call_rule;

const pw_beam_call_rule *pw_beam_call_rule_find(const char *module, const char *name,
                                                unsigned arity);

/* Whether the function's bytecode must not run, even if there is some. */
bool pw_beam_is_withheld(const char *module, const char *name, unsigned arity);

#endif
