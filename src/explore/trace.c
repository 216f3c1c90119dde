#include "explore/trace.h"

#include "explore/variables.h"

static pw_term note(pw_strategy *strategy, pw_turn_kind kind, pw_site site, pw_term term) {
  pw_trace *self = (pw_trace *)strategy;
  pw_term answer = pw_solver_value(self->walker->solver, term);
  PW_PUSH(self->turns, (pw_turn){kind, site, term, answer});
  return answer;
}

static bool branch(pw_strategy *strategy, pw_site site, pw_term condition) {
  return note(strategy, PW_TURN_BRANCH, site, condition) == PW_TRUE;
}

static uint32_t choose(pw_strategy *strategy, pw_site site, uint32_t count, uint32_t first) {
  (void)strategy, (void)site, (void)count;
  return first;
}

static pw_term concretize(pw_strategy *strategy, pw_site site, pw_term term) {
  return note(strategy, PW_TURN_VALUE, site, term);
}

static pw_term known(pw_strategy *strategy, pw_term term) {
  (void)strategy;
  return term;
}

static pw_answer assume(pw_strategy *strategy, pw_term condition) {
  return note(strategy, PW_TURN_ASSUMED, 0, condition) == PW_TRUE ? PW_SAT : PW_UNSAT;
}

static void keep_terms(pw_strategy *strategy) {
  pw_trace *self = (pw_trace *)strategy;
  for (size_t i = 0; i < self->turns.count; i++) {
    pw_terms_keep(self->walker->terms, self->turns.items[i].term);
    pw_terms_keep(self->walker->terms, self->turns.items[i].answer);
  }
}

/* A solver keeps its model when constraints are undone. */
static void set_model(pw_walker *walker, const pw_inputs *values) {
  size_t mark = pw_solver_mark(walker->solver);
  for (uint32_t group = 0; group < values->count; group++) {
    const pw_input *input = &values->items[group];
    for (uint32_t i = 0; i < input->count; i++) {
      pw_term element = pw_term_variable(walker->terms, input->sort, group, i);
      pw_solver_add(walker->solver, pw_variables_same(walker->terms, element,
                                                      pw_term_constant(walker->terms, input->sort,
                                                                       input->values[i])));
    }
  }
  pw_solver_undo(walker->solver, mark);
}

pw_outcome pw_trace_follow(pw_trace *trace, pw_walker *walker, const pw_inputs *values) {
  trace->strategy = (pw_strategy){.branch = branch,
                                  .choose = choose,
                                  .concretize = concretize,
                                  .known = known,
                                  .assume = assume,
                                  .keep_terms = keep_terms};
  trace->walker = walker;
  trace->turns.count = trace->added = 0;
  pw_inputs symbolic = *values;
  for (size_t i = 0; i < symbolic.count; i++) symbolic.items[i].values = NULL;
  if (!pw_walk_start(walker, &symbolic)) return (pw_outcome){.end = PW_END_TIME};
  set_model(walker, values);
  return pw_walk_path(walker, &symbolic, &trace->strategy);
}

bool pw_trace_leave(pw_trace *trace, size_t turn, pw_term instead, pw_inputs *inputs) {
  pw_walker *walker = trace->walker;
  for (; trace->added < turn; trace->added++) {
    const pw_turn *earlier = &trace->turns.items[trace->added];
    pw_solver_add(walker->solver, pw_variables_same(walker->terms, earlier->term, earlier->answer));
  }
  size_t mark = pw_solver_mark(walker->solver);
  bool solved = pw_solver_add(walker->solver, instead) == PW_SAT;
  if (solved) pw_variables_read(walker->terms, walker->solver, inputs);
  pw_solver_undo(walker->solver, mark);
  return solved;
}

void pw_trace_free(pw_trace *trace) { PW_RELEASE(trace->turns); }
