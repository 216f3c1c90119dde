/* A failing input, as a target describes it and the real runtime judges it. */
#ifndef PW_EXPLORE_TARGET_WITNESS_H
#define PW_EXPLORE_TARGET_WITNESS_H

#include "base/finding.h"
#include "base/text.h"
#include "base/vector.h"
#include "explore/target/path.h"

typedef struct pw_stack_frame {
  const char *function; /* "parse", "Enum.map/2"; NULL if unknown */
  pw_place place;
} pw_stack_frame;

/* One step of the schedule that a failure needs. */
typedef struct pw_schedule_step {
  const char *actor;  /* "caller", "process 2" */
  const char *action; /* "sends :ok to the caller" */
  pw_place place;     /* in the user's own code */
} pw_schedule_step;

/* Why a failure may be no fault of the code. The later, the less likely it is to be one. */
typedef enum pw_caveat {
  PW_CAVEAT_NONE,
  PW_CAVEAT_OPEN_TYPE,    /* the input's type allows any term, and the code needs a certain sort */
  PW_CAVEAT_INVALID_TEXT, /* it needs text that is not valid Unicode */
  PW_CAVEAT_NO_CLAUSE,    /* the called function's own patterns and guards refuse the input */
  PW_CAVEAT_OPAQUE_VALUE, /* the input holds a value of an opaque type, which may be impossible */
  PW_CAVEAT_DOCUMENTED,   /* the function's documentation names the exception */
  PW_CAVEAT_COUNT
} pw_caveat;

/* Zeroed is empty. Every string is in `arena`, or is owned by the target itself (not a machine). */
typedef struct pw_witness {
  pw_arena arena;
  /* The engine fills in its kind, place and message from the path. The target's `explain` may add
   * remarks and improve the message, and its `confirm` gives the verdict. */
  pw_finding finding;

  /* Filled in by the engine, from the path. */
  size_t entry;
  pw_end end;
  const char *reason; /* never NULL */
  pw_inputs *inputs;  /* the declared inputs with their values, or NULL if there are none */
  /* It is of a runner's case that the interpreter did not fail on. It has no place, and its kind is
   * a guess, until `confirm` corrects both. */
  bool is_unexplained;

  /* Filled in by the target's `explain`. */
  PW_VECTOR(pw_stack_frame) stack;      /* innermost first */
  PW_VECTOR(pw_schedule_step) schedule; /* empty unless schedules are searched */
  const char *call;                     /* source text that reproduces the failure, or NULL */
  pw_text encoding;       /* the arguments in the target's own format; base64 in the JSON */
  pw_text replay;         /* whatever else the target needs to confirm it or write its test */
  const char *unplayable; /* why this must not be run for real ("it calls a stub"), or NULL */
  bool may_be_intended;   /* its language can raise, so the next member says something */
  bool raised_on_purpose; /* by the user's own code */
  pw_caveat caveat;
  const char *cause; /* the same words for the failures in one file that have one cause; or NULL */
} pw_witness;

/* A copy of the string in the witness's arena; NULL for NULL. */
const char *pw_witness_keep(pw_witness *witness, const char *string);
/* Appends a frame, copying its strings. */
void pw_witness_add_frame(pw_witness *witness, const char *function, pw_place place);
/* Appends a remark to the finding. Its strings are not copied. */
void pw_witness_add_remark(pw_witness *witness, const char *text, pw_place place);
/* Frees what the witness owns, and leaves it empty. */
void pw_witness_free(pw_witness *witness);

#endif
