/* What becomes of a call to a function that needs the real VM or the world outside it. */
#ifndef PW_LANG_BEAM_SYSTEM_POLICY_H
#define PW_LANG_BEAM_SYSTEM_POLICY_H

typedef enum pw_treatment {
  PW_TREAT_AS_USUAL, /* its bytecode runs; if it has none, it is refused */
  PW_TREAT_AS_PURE,  /* its bytecode runs; if it has none, the helper runs it */
  PW_TREAT_ON_HELPER,
  PW_TREAT_AS_FACT, /* likewise, but another installation might answer otherwise */
  PW_TREAT_AS_DONE, /* it does nothing, and returns `answer` */
  PW_TREAT_AS_EFFECT
} pw_treatment;

typedef struct pw_policy {
  const char *modules;
  const char *functions; /* each Name, Name/Arity or Prefix*, with spaces between */
  pw_treatment treatment;
  const char *answer; /* an atom's name, or NULL for [] */
} pw_policy;

const pw_policy *pw_policy_find(const char *module, const char *name, unsigned arity);

#endif
