/* A target whose program is a C function that asks the path its questions directly. */
#ifndef PW_TESTS_SUPPORT_SCRIPTED_H
#define PW_TESTS_SUPPORT_SCRIPTED_H

#include "bugs/bugs.h"

/* One path of a script. A witness's `call` lists the values of its variables, as in "3 -1". */
struct pw_machine {
  const struct scripted *program;
  pw_path *path;
  PW_VECTOR(pw_term) variables;
  pw_arena heap; /* freed only with the machine */
  bool lines[8]; /* its coverage; line 0 is unused */
};

/* Unless it ends the path, the path returns. */
typedef void script(pw_machine *run);

typedef struct scripted {
  pw_target target;
  script *body;
  uint64_t parameter;
  const char *refuted;    /* the real runtime disagrees with calls that start with this */
  const char *unplayable; /* given to every witness */
  bool hangs;             /* the real runtime does not finish an overlong path either */
  pw_bugs_options options;
  pw_ledger ledger;
  pw_bugs_result result;
} scripted;

/* With one job, no limit on depth, and ample time. */
void scripted_open(scripted *self, script *body);
/* Replaces the result. */
const pw_bugs_result *scripted_hunt(scripted *self);
void scripted_close(scripted *self);
/* The result's `stopped_by`, or "complete". */
const char *scripted_ending(const scripted *self);
/* Whether any warning so far has this in it. */
bool scripted_warned(const scripted *self, const char *part);

/* For scripts, whose terms are unbounded integers. A path that has ended answers false. */
pw_term script_number(pw_machine *run, int64_t value);
pw_term script_input(pw_machine *run, int64_t seed);
pw_term script_less(pw_machine *run, pw_term left, pw_term right);
pw_term script_equal(pw_machine *run, pw_term left, int64_t right);
bool script_branch(pw_machine *run, uint32_t location, pw_term condition);
void script_bound(pw_machine *run, pw_term term, int64_t low, int64_t high);
void script_fail(pw_machine *run, uint32_t line, const char *reason);

#endif
