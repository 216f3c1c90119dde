/* A detour reaches a branch behind a checksum that no flip of the seed's own path can. */
#include "explore/replay/backtrack.h"
#include "fuzz/detours.h"
#include "support/lang/c_target.h"
#include "support/test.h"

/* Two bytes of a sum come first. In the rest, 0xf0 and above repeat the last byte to the end. */
static const char source[] = "int f(const unsigned char *data) {\n"
                             "  unsigned char text[4];\n"
                             "  unsigned sum = 0;\n"
                             "  for (int i = 0, repeats = 0; i < 4; i++) {\n"
                             "    if (i && !repeats && data[2 + i] >= 0xf0) repeats = 1;\n"
                             "    if (repeats) text[i] = text[i - 1]; else text[i] = data[2 + i];\n"
                             "    sum = sum * 3 + text[i];\n"
                             "  }\n"
                             "  if ((data[0] << 8 | data[1]) != sum) return 0;\n"
                             "  if (text[0] != 'o') return 1;\n"
                             "  if (text[1] != 'k') return 2;\n"
                             "  return 3;\n"
                             "}\n";

TEST(a_byte_that_was_a_copy_becomes_a_literal) {
  enum { SUM = 'o' * (27 + 9 + 3 + 1) };
  static const uint8_t stuck[] = {SUM >> 8, SUM & 0xff, 'o', 0xf0, 0, 0};
  c_target *program = c_target_new(source);
  c_target_open(program, "f(unsigned char data[6])");
  c_target_fill(program, 0);
  pw_inputs shape = program->inputs;
  shape.items[0].values = NULL;
  pw_fields fields = {0};
  program->target->list_fields(program->target, &shape, &fields);
  pw_campaign *campaign = pw_campaign_new(&fields, 1, (pw_tokens){0});
  pw_tracer *tracer = pw_tracer_new(program->target, &shape, campaign, NULL);
  pw_replayer *replayer = &tracer->replayer;
  pw_text input = {0};
  pw_case_add_part(&input, (pw_span){stuck, sizeof stuck});
  const pw_budget *budget = &program->request.budget;
  pw_tracer_run(tracer, pw_span_of(&input), true, budget, UINT64_MAX);
  pw_solver_undo(replayer->executor->solver, PW_LAST(replayer->stack).mark);
  assert_int_equal(pw_replayer_probe(replayer, &PW_LAST(replayer->stack)), PW_ALTERNATIVES_NONE);

  pw_detours detours = {0};
  pw_detours_add(&detours, tracer, 0);
  assert_int_equal(detours.count, 0); /* that branch comes before the checksum */
  pw_detours_add(&detours, tracer, replayer->stack.count - 1);
  pw_random random = {1};
  do assert_int_equal(detours.count, 1);
  while (!pw_detours_try(&detours, tracer, &random, budget));
  assert_int_equal(detours.count, 0);

  pw_text_clear(&input);
  pw_tracer_read(tracer, &input);
  pw_case solved;
  pw_case_open(&solved, &fields, pw_span_of(&input));
  const uint8_t *data = solved.parts[0].bytes;
  assert_memory_equal(data + 2, "ok", 2);
  unsigned third = data[4] >= 0xf0 ? 'k' : data[4];
  unsigned fourth = data[4] >= 0xf0 || data[5] >= 0xf0 ? third : data[5];
  assert_int_equal(data[0] << 8 | data[1], 27 * 'o' + 9 * 'k' + 3 * third + fourth);
  pw_text_free(&input);
  pw_detours_free(&detours);
  pw_tracer_free(tracer);
  pw_campaign_free(campaign);
  c_target_free(program);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_byte_that_was_a_copy_becomes_a_literal)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
