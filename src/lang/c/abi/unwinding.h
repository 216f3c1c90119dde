/* What a program whose exceptions are lowered (passes/exceptions.h) shares with the runtime. */
#ifndef PW_LANG_C_ABI_UNWINDING_H
#define PW_LANG_C_ABI_UNWINDING_H

/* Marks the start of the unwinding: it sets the variable PW_C_IN_FLIGHT, and returns. */
#define PW_C_RAISE "__pw_raise"
/* The exception that is being unwound, or null. */
#define PW_C_IN_FLIGHT "__pw_in_flight"
/* The innermost pw_c_try, or null. */
#define PW_C_TRIES "__pw_tries"
/* `int (exception, const pw_c_clause *)` gives the selector for a landing pad. */
#define PW_C_PERSONALITY "__gxx_personality_v0"

/* A positive selector stands for a handler. A list of the types that a function may throw is a
 * clause that allows each, and then one that forbids the rest. */
enum { PW_C_CLAUSE_LAST = 0, PW_C_CLAUSE_FORBIDS = -1, PW_C_CLAUSE_ALLOWS = -2 };

typedef struct pw_c_clause {
  const void *type; /* a std::type_info; null for any */
  long selector;
} pw_c_clause;

/* A call in progress that has handlers. It lives in the caller's frame. */
typedef struct pw_c_try {
  const struct pw_c_try *outer;
  const pw_c_clause *clauses;
} pw_c_try;

#endif
