#include "explore/call/call.h"
#include "explore/call/sizes.h"
#include "support/scratch.h"
#include "support/test.h"

#include <string.h>

static pw_call parse(const char *text) {
  pw_call call;
  pw_error error;
  if (!pw_call_parse(text, &call, &error)) fail_msg("%s", error.message);
  return call;
}

static pw_input describe_first(const char *text, uint64_t size) {
  pw_call call = parse(text);
  pw_inputs inputs;
  pw_error error;
  if (!pw_call_describe(&call, size, &inputs, &error)) fail_msg("%s", error.message);
  pw_call_free(&call);
  inputs.items[0].name = NULL;
  return inputs.items[0];
}

TEST(declarations_become_inputs) {
  pw_call call =
      parse(" dijkstra ( const int w [n][2*n] in 1..n*10, n, 0, string s[n-1], double x );");
  pw_inputs inputs;
  pw_error error;
  assert_true(pw_call_describe(&call, 3, &inputs, &error));
  assert_string_equal(call.function, "dijkstra");
  assert_int_equal(call.arguments.count, 5);
  assert_int_equal(inputs.count, 3);
  const pw_input *w = &inputs.items[0], *s = &inputs.items[1], *x = &inputs.items[2];
  assert_string_equal(w->name, "w");
  assert_true(w->rank == 2 && w->dimensions[1] == 6 && w->count == 18 && w->is_signed);
  assert_true(w->bounded && w->low == 1 && w->high == 30);
  assert_true(s->terminated && s->is_text && s->count == 2 && s->low == 1 && s->high == 255);
  assert_true(x->rank == 0 && x->count == 1 && x->sort == PW_SORT_DOUBLE && !x->bounded);
  pw_call_free(&call);
}

TEST(named_sizes_are_written_in_where_a_number_could_stand) {
  pw_named_sizes sizes = {0};
  pw_error error;
  const char *given[] = {"m=1", "rows=0", "m=50"};
  assert_true(pw_named_sizes_read(&sizes, &(pw_strings){given, 3, 3}, &error));
  assert_string_equal(
      pw_named_sizes_apply(&sizes, "m(int a[n+m] in m..m, 'm', \"m\", {.m = m}, p->m, :m, mm)",
                           &error),
      "m(int a[n+50] in 50..50, 'm', \"m\", {.m = 50}, p->m, :m, mm)");
  assert_false(pw_named_sizes_check(&sizes, &error));
  assert_mentions(error.message, "the call has no rows");
  assert_null(pw_named_sizes_apply(&sizes, "f(int rows)", &error));
  assert_mentions(error.message, "rows is both an input and a --size");
  const char *bad[] = {"n=1", "=1", "m", "m=", "m=-1", "m=1x", "2m=1", "m=2147483648"};
  for (size_t i = 0; i < PW_COUNT(bad); i++)
    assert_false(pw_named_sizes_read(&sizes, &(pw_strings){bad + i, 1, 1}, &error));
  pw_named_sizes_free(&sizes);
}

TEST(types_have_every_spelling) {
  static const char *const spellings[][2] = {{"long unsigned int", "unsigned long"},
                                             {"signed", "int"},
                                             {"int long long", "long long"},
                                             {"char const unsigned", "unsigned char"},
                                             {"short  int", "short"},
                                             {"uint16_t const", "uint16_t"}};
  for (size_t i = 0; i < PW_COUNT(spellings); i++)
    assert_string_equal(pw_scalar_find(spellings[i][0])->name, spellings[i][1]);
  static const char *const wrong[] = {"",
                                      "const",
                                      "long double",
                                      "short long",
                                      "unsigned float",
                                      "signed unsigned",
                                      "long long long",
                                      "long char"};
  for (size_t i = 0; i < PW_COUNT(wrong); i++) assert_null(pw_scalar_find(wrong[i]));
  assert_int_equal(describe_first("f(unsigned short in[n])", 1).sort, 16);
  assert_int_equal(describe_first("f(bool n)", 1).high, 1);
}

TEST(expressions_follow_c) {
  static const struct {
    const char *text;
    int64_t value;
  } cases[] = {{"2+3*n", 17},   {"(2+3)*n", 25}, {"n-2-1", 2},
               {"-n/2", -2},    {"1<<n+1", 64},  {"n%3", 2},
               {"0x10u>>1", 8}, {"'a'", 97},     {"'\\n'+'\\x41'+'\\0'", 75},
               {"- -n", 5}};
  pw_arena arena = {0};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    pw_error error;
    int64_t value;
    assert_true(pw_expression_evaluate(pw_expression_parse(&arena, cases[i].text, &error), 5,
                                       &value, &error));
    assert_int_equal(value, cases[i].value);
  }
  pw_arena_free(&arena);
  assert_int_equal(describe_first("f(string s[1<<n] in 'a'..'z')", 3).high, 'z');
  assert_int_equal(describe_first("f(int a[n] in 0..n-1)", 0).count, 0);
}

TEST(other_languages_arguments_stay_text) {
  static const char *const arguments[] = {"^%User{name: \"a,)\", tags: [1, 2]}",
                                          "<<1, 2:8>>",
                                          "'x,y'",
                                          "$,",
                                          "?)",
                                          "~r/,\\/(/",
                                          "~w(a, b)",
                                          "#{a => {1, 2}}",
                                          "fn x -> x end",
                                          "valid?(1, 2)",
                                          "not true",
                                          "1..10",
                                          "1 << n",
                                          "\"\\\"\""};
  pw_arena arena = {0};
  for (size_t i = 0; i < PW_COUNT(arguments); i++) {
    pw_call call = parse(pw_arena_format(&arena, "'a mod':run!(%s, int list[n])", arguments[i]));
    assert_string_equal(call.function, "'a mod':run!");
    assert_int_equal(call.arguments.count, 2);
    assert_string_equal(call.arguments.items[0].text, arguments[i]);
    assert_int_equal(call.input_count, 1);
    pw_call_free(&call);
  }
  pw_arena_free(&arena);
}

TEST(a_name_alone_is_bare) {
  pw_call bare = parse("Sort.run"), empty = parse("run( )");
  assert_true(bare.bare && !empty.bare && empty.arguments.count == 0);
  pw_call_free(&bare);
  pw_call_free(&empty);
}

static void assert_refused(const char *text, uint64_t size, const char *message) {
  pw_call call;
  pw_inputs inputs;
  pw_error error;
  if (pw_call_parse(text, &call, &error) && pw_call_describe(&call, size, &inputs, &error))
    fail_msg("%s was accepted", text);
  assert_mentions(error.message, message);
  pw_call_free(&call);
}

TEST(mistakes_are_pointed_at) {
  static const char *const cases[][2] = {
      {"", "not a function's name"},
      {"void f(int x)", "not a function's name"},
      {"f(int x", "expected ')'"},
      {"f(int a[n)", "nothing closes the ["},
      {"f(\"a)", "nothing closes the \""},
      {"f(int x,)", "argument 2 is empty"},
      {"f(1) 2", "unexpected '2'"},
      {"f(itn x)", "did you mean 'int'"},
      {"f(struct point p)", "'struct point' is not an input type"},
      {"f(int *a)", "needs a length"},
      {"f(int a[])", "needs one length"},
      {"f(int[n])", "has no name"},
      {"f(string s)", "a string needs one length"},
      {"f(int a[m])", "expected n or an integer, not 'm'"},
      {"f(int a[2n])", "at 'n' in '2n'"},
      {"f(int a in 1)", "LOW..HIGH"},
      {"f(int a, char a)", "two inputs are named a"},
      {"f(int a[n-9])", "its length is -4 at n = 5"},
      {"f(int a in n..1)", "5..1 is empty"},
      {"f(uint8_t a in 0..256)", "limits of uint8_t"},
      {"f(string s[n] in 0..9)", "1..255"},
      {"f(1/(n-5))", "divides by zero"},
  };
  for (size_t i = 0; i < PW_COUNT(cases); i++) assert_refused(cases[i][0], 5, cases[i][1]);
}

TEST(limits_are_named) {
  assert_refused("f(int a[n][n])", 2000000000, "limit");
  assert_refused("f(int a[n], int b[n])", PW_MAX_ELEMENTS, "limit");
  assert_refused("f(n*n*n*n)", 1000000, "limit");
  assert_refused("f(1<<n)", 63, "limit");
  assert_refused("f(n)", UINT64_MAX, "limit");
  assert_refused("f(int a[1][1][1][1][1])", 1, "limit");
  char deep[1000] = "f";
  memset(deep + 1, '(', sizeof deep - 2);
  assert_refused(deep, 1, "limit");
  assert_int_equal(describe_first("f(char a[n])", PW_MAX_ELEMENTS).count, PW_MAX_ELEMENTS);
}

TEST(elements_read_back_as_written) {
  static const struct {
    const char *call;
    int64_t low, high;
  } cases[] = {{"f(int8_t x)", -128, 127},          {"f(unsigned x)", 0, UINT32_MAX},
               {"f(long x)", INT64_MIN, INT64_MAX}, {"f(size_t x)", 0, INT64_MAX},
               {"f(float x)", -(1 << 24), 1 << 24}, {"f(double x in -3..4)", -3, 4}};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    pw_input input = describe_first(cases[i].call, 1);
    int64_t low, high;
    pw_input_range(&input, &low, &high);
    assert_true(low == cases[i].low && high == cases[i].high);
    input.values = (uint64_t[]){pw_input_encode(&input, low), pw_input_encode(&input, high)};
    assert_true(pw_input_real(&input, 0) == (double)low &&
                pw_input_real(&input, 1) == (double)high);
    if (!pw_input_is_float(&input)) assert_int_equal(pw_input_integer(&input, 0), low);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(declarations_become_inputs),
      cmocka_unit_test(named_sizes_are_written_in_where_a_number_could_stand),
      cmocka_unit_test(types_have_every_spelling),
      cmocka_unit_test(expressions_follow_c),
      cmocka_unit_test(other_languages_arguments_stay_text),
      cmocka_unit_test(a_name_alone_is_bare),
      cmocka_unit_test(mistakes_are_pointed_at),
      cmocka_unit_test(limits_are_named),
      cmocka_unit_test(elements_read_back_as_written),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
