#include "worst/core/result.h"

pw_worst_answer pw_worst_empty_answer(uint64_t size) {
  return (pw_worst_answer){.inputs.size = size,
                           .measured = PW_NO_COST,
                           .random = PW_NO_COST,
                           .predicted = -1,
                           .verified_cost = PW_NO_COST,
                           .verified_random = PW_NO_COST};
}

void pw_worst_free_answer(pw_worst_answer *answer) {
  pw_inputs_free(&answer->inputs);
  for (size_t i = 0; i < answer->model_text.count; i++) free(answer->model_text.items[i]);
  PW_RELEASE(answer->model_text);
  PW_RELEASE(answer->curve);
  PW_RELEASE(answer->hottest);
  pw_text_free(&answer->smt);
}

void pw_worst_free(pw_worst_result *result) {
  pw_worst_free_answer(&result->answer);
  for (size_t i = 0; i < result->others.count; i++) pw_worst_free_answer(&result->others.items[i]);
  PW_RELEASE(result->others);
  for (size_t i = 0; i < result->loop_answers.count; i++)
    pw_worst_free_answer(&result->loop_answers.items[i]);
  PW_RELEASE(result->loop_answers);
  PW_RELEASE(result->loops);
  PW_RELEASE(result->samples);
  PW_RELEASE(result->race);
  json_decref(result->learned);
  result->learned = NULL;
}
