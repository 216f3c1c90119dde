#include "worst/core/method.h"

#include "explore/target/variables.h"
#include "term/smtlib.h"

#include <string.h>

bool pw_method_is_named(const pw_worst_context *context, const pw_method *method) {
  const pw_worst_options *options = context->options;
  if (options->input) return method->role == PW_METHOD_GIVEN;
  return options->method && strcmp(options->method, method->name) == 0;
}

bool pw_method_is_allowed(const pw_worst_context *context, const pw_method *method) {
  return pw_worst_is_auto(context) ? method->role != PW_METHOD_GIVEN
                                   : pw_method_is_named(context, method);
}

bool pw_method_is_wanted(const pw_worst_context *context, const pw_method *method) {
  return pw_method_is_allowed(context, method) &&
         (!pw_worst_is_auto(context) || !method->suits || method->suits(context));
}

void pw_attempt_read_model(pw_attempt *attempt, pw_terms *terms, pw_solver *solver) {
  const pw_inputs *inputs = &attempt->inputs;
  pw_variables_read(terms, solver, &attempt->inputs);
  if (!attempt->smt) return;
  const char *names[PW_MAX_INPUTS];
  for (size_t i = 0; i < inputs->count; i++) names[i] = inputs->items[i].name;
  pw_term_list constraints = {0};
  pw_solver_export(solver, &constraints);
  pw_smtlib_write(terms, constraints.items, constraints.count, names, inputs->count, attempt->smt);
  PW_RELEASE(constraints);
}
