/* How paths of the C machine end, what they cost, and what they ask. */
#include "explore/strategy/exhaustive.h"
#include "support/lang/c_target.h"
#include "support/test.h"

/* Each body becomes a function on a line of its own. */
typedef struct ending {
  const char *body;
  pw_end end;
  const char *message;
} ending;

static const char prelude[] =
    "#include <assert.h>\n#include <stdarg.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "int table[4]; extern int missing; int unknown(void);"
    "int *escape(void) { int local; int *p = &local; return p; }\n";
enum { FIRST_LINE = 6 };

static pw_executor *new_executor(c_target *program) {
  return pw_executor_new(program->target, &(pw_solver_options){.budget = program->request.budget,
                                                               .query_seconds = 10});
}

static pw_outcome run(c_target *program, uint64_t size, pw_profile *profile) {
  c_target_fill(program, size);
  pw_executor *executor = new_executor(program);
  pw_outcome outcome = pw_executor_run_concrete(executor, &program->inputs, profile);
  pw_executor_free(executor);
  return outcome;
}

static c_target *open_bodies(const ending *endings, size_t count, const char *call) {
  pw_text source = {0};
  pw_text_add(&source, prelude);
  for (size_t i = 0; i < count; i++)
    pw_text_format(&source, "long f%zu(int x, ...) { %s }\n", i, endings[i].body);
  pw_text_add(&source, "long (*const all[])(int, ...) = {");
  for (size_t i = 0; i < count; i++) pw_text_format(&source, "f%zu, ", i);
  pw_text_add(&source, "};\nlong pick(int which, int x) { return all[which](x); }\n");
  c_target *program = c_target_new(source.bytes);
  pw_text_free(&source);
  c_target_open(program, call);
  return program;
}

TEST(faults_are_named_with_their_lines) {
  static const ending endings[] = {
      {"return table[x + 3];", PW_END_OUT_OF_BOUNDS, "read of size 4 at offset 16 in table"},
      {"return table[-x] = 1;", PW_END_OUT_OF_BOUNDS, "write of size 4 at offset -4"},
      {"return table[(long)x << 30];", PW_END_OUT_OF_BOUNDS, "in table"},
      {"return *(long *)&table[3];", PW_END_OUT_OF_BOUNDS, "size 8 at offset 12"},
      {"char a[x]; return a[x];", PW_END_OUT_OF_BOUNDS, "a local"},
      {"return *(char *)malloc(0);", PW_END_OUT_OF_BOUNDS, "a heap block"},
      {"char a[2] = \"ab\"; return strlen(a);", PW_END_OUT_OF_BOUNDS, "offset 2"},
      {"memset(table, 0, 16 + x); return 0;", PW_END_OUT_OF_BOUNDS, "size 17"},
      {"memcpy(table, &x, -x); return 0;", PW_END_OUT_OF_BOUNDS, "write"},
      {"char *s = \"ab\"; return *s = 0;", PW_END_OUT_OF_BOUNDS, "read-only"},
      {"return *(int *)0x123456789abc;", PW_END_OUT_OF_BOUNDS, "no object"},
      {"return ((int (*)(void))table)();", PW_END_OUT_OF_BOUNDS, "no function"},
      {"va_list l; va_start(l, x); return va_arg(l, long double);", PW_END_OUT_OF_BOUNDS, "read"},
      {"int *p = malloc(4); free(p); malloc(4); return *p;", PW_END_USE_AFTER_FREE, "freed at"},
      {"int *p = malloc(4); realloc(p, 4); return *p;", PW_END_USE_AFTER_FREE, "heap block"},
      {"return *escape();", PW_END_USE_AFTER_FREE, "a local"},
      {"int *p; { int a[x]; p = a; } return p[x - 1];", PW_END_USE_AFTER_FREE, "a local"},
      {"int *p = malloc(4); free(p); free(p);", PW_END_INVALID_FREE, "second free"},
      {"free((char *)malloc(4) + x);", PW_END_INVALID_FREE, "pointer into"},
      {"free(table);", PW_END_INVALID_FREE, "free of table"},
      {"int *p = 0; return p[x];", PW_END_NULL_DEREFERENCE, "read"},
      {"int (*f)(void) = 0; return f();", PW_END_NULL_DEREFERENCE, "call"},
      {"return 1 % (x - 1);", PW_END_DIVISION_BY_ZERO, "division by zero"},
      {"return (-2147483647 - 1) / -x;", PW_END_SIGNED_OVERFLOW, "by -1"},
      {"assert(x == 2);", PW_END_ASSERTION, "x == 2"},
      {"abort();", PW_END_ABORT, "abort"},
      {"__builtin_trap();", PW_END_ABORT, "trap"},
      {"char a[1 << 20]; a[x] = 0; return f27(x);", PW_END_STACK_OVERFLOW, "stack"},
      {"return f28(x) + 1;", PW_END_STACK_OVERFLOW, "250000 calls"},
      {"return (long)malloc(-x);", PW_END_MEMORY, "heap"},
      {"return unknown();", PW_END_UNSUPPORTED, "call to unknown"},
      {"return missing;", PW_END_UNSUPPORTED, "missing"},
      {"__asm__(\"nop; syscall\");", PW_END_UNSUPPORTED, "inline assembly with syscall"},
      {"__float128 q = x; return q * q;", PW_END_UNSUPPORTED, "fp128"},
      {"if (!x) { __asm__(\"hlt\"); return unknown() + missing; } return 0;", PW_END_RETURNED, ""},
      {"int a[9], *p = malloc(4); assert(!a[x] && !*p); a[x] = *p = 1; free(p); exit(1);",
       PW_END_RETURNED, ""},
      {"assert(!calloc(-x, 2) && !realloc(malloc(1), 0)); return 0;", PW_END_RETURNED, ""},
      {"extern int absent __attribute__((weak)); assert(!&absent); return 0;", PW_END_RETURNED, ""},
      {"return x < 200000 ? f38(x + 1) : 0;", PW_END_RETURNED, ""},
      {"while (x++ < 1100000) free(malloc(1000)), malloc(8); return 0;", PW_END_RETURNED, ""},
#ifdef __x86_64__
      {"unsigned a = 1, b, c, d; __asm__(\"cpuid\" : \"+a\"(a), \"=b\"(b), \"=c\"(c), \"=d\"(d));"
       "assert(c >> 20 & 1 && !(c >> 28 & 1) && __builtin_cpu_supports(\"sse4.2\"));"
       "__asm__(\"rdtsc\" : \"=a\"(a), \"=d\"(d)); assert(a < __builtin_ia32_rdtsc());"
       "assert(!__builtin_cpu_supports(\"avx\")); return 0;",
       PW_END_RETURNED, ""},
      {"int high = 1; __asm__(\"divl %2\" : \"+a\"(x), \"+d\"(high) : \"r\"(1)); return 0;",
       PW_END_DIVISION_BY_ZERO, ""},
      {"long top; __asm__(\"mov %%rsp, %0\" : \"=r\"(top)); return top;", PW_END_UNSUPPORTED,
       "inline assembly"},
#endif
      {"__float128 q; if (!x) q = x; for (int i = 0; i < x; i++) if (!x) q *= 2; return 0;",
       PW_END_RETURNED, ""},
  };
  c_target *program = open_bodies(endings, PW_COUNT(endings), "pick(n, 1)");
  pw_executor *executor = new_executor(program);
  /* One machine runs them all, twice, since no path may leave a trace. */
  for (size_t turn = 0; turn < 2 * PW_COUNT(endings); turn++) {
    size_t i = turn % PW_COUNT(endings);
    c_target_fill(program, i);
    pw_outcome outcome = pw_executor_run_concrete(executor, &program->inputs, NULL);
    if (outcome.end != endings[i].end)
      fail_msg("%s: %s: %s", endings[i].body, pw_end_name(outcome.end), outcome.message);
    assert_mentions(outcome.message, endings[i].message);
    if (outcome.end != PW_END_RETURNED) assert_int_equal(outcome.place.line, FIRST_LINE + i);
  }
  pw_executor_free(executor);
  c_target_free(program);
}

static void count_end(void *counts, pw_executor *executor, const pw_outcome *outcome) {
  (void)executor;
  ((unsigned *)counts)[outcome->end]++;
}

TEST(symbolic_values_fork_only_where_they_must) {
  static const struct {
    const char *body;
    unsigned paths;
  } forks[] = {
      {"return x * 3 + (x < 5);", 1},
      {"return x < 5 ? 1 : 2;", 2},
      {"switch (x) { case 1: case 9: return 1; case 3 ... 7: return 2; default: return 3; }", 3},
      {"static const int few[64] = {1, 2, [40] = 1}; return few[x & 63];", 3},
      {"int many[64]; for (int i = 0; i < 64; i++) many[i] = i; return many[x & 63];", 1},
      {"int many[64]; for (int i = 0; i < 64; i++) many[i] = i; return many[x & 63] == 9 ? 1 : 2;",
       2},
      {"return table[x];", 1},
      {"table[x] = 1; return table[x];", 4},
      {"int own[3] = {x, x, x}; return own[x];", 3},
      {"int *pointers[3] = {table, table, table}; return *pointers[x];", 3},
      {"return (long)malloc(x & 3);", 4},
      {"memset(table, 0, (unsigned)x); return 0;", 17},
      {"return 10 / x;", 1},
      {"return x + 1 < x ? 1 : 2;", 1},
  };
  ending bodies[PW_COUNT(forks)];
  for (size_t i = 0; i < PW_COUNT(forks); i++) bodies[i].body = forks[i].body;
  c_target *program = open_bodies(bodies, PW_COUNT(bodies), "pick(n, int x)");
  pw_executor *executor = new_executor(program);
  for (size_t i = 0; i < PW_COUNT(forks); i++) {
    pw_inputs inputs;
    unsigned ends[PW_END_COUNT] = {0};
    assert_true(program->target->describe(program->target, i, &inputs, &program->error));
    pw_end stopped_by = pw_exhaust(executor, &inputs, count_end, ends).stopped_by;
    if (stopped_by) fail_msg("%s: stopped by %s", forks[i].body, pw_end_name(stopped_by));
    if (ends[PW_END_RETURNED] != forks[i].paths)
      fail_msg("%s: %u paths", forks[i].body, ends[PW_END_RETURNED]);
  }
  pw_executor_free(executor);
  c_target_free(program);
}

typedef struct site_log {
  pw_strategy strategy;
  pw_map sites;
  pw_site last;
} site_log;

static bool log_site(pw_strategy *strategy, pw_site site, pw_term condition) {
  (void)condition;
  site_log *log = (site_log *)strategy;
  pw_map_at(&log->sites, log->last = site);
  return true;
}

TEST(sites_tell_callers_apart_but_not_depths) {
  c_target *program = c_target_new("int less(int a, int b) {\n"
                                   "  return a < b ? 1 : 2;\n"
                                   "}\n"
                                   "void split(int *a, int n) {\n"
                                   "  if (n < 2) return;\n"
                                   "  less(a[0], a[1]), less(a[n - 1], 0);\n"
                                   "  split(a, n / 2), split(a + n / 2, n / 2);\n"
                                   "}\n");
  c_target_open(program, "split(int a[n], n)");
  pw_inputs inputs;
  assert_true(program->target->describe(program->target, 64, &inputs, &program->error));
  pw_executor *executor = new_executor(program);
  site_log log = {.strategy = {.branch = log_site}};
  assert_int_equal(pw_executor_run_path(executor, &inputs, &log.strategy).end, PW_END_RETURNED);
  assert_int_equal(log.sites.count, 2);
  assert_int_equal(program->target->locate(program->target, log.last).line, 2);
  pw_map_free(&log.sites);
  pw_executor_free(executor);
  c_target_free(program);
}

static void pass_check(pw_strategy *strategy, pw_site site, pw_term condition, pw_end fault) {
  (void)strategy, (void)site, (void)condition, (void)fault;
}

TEST(the_search_for_faults_sees_overflow_and_does_not_fork_on_selects) {
  static const ending endings[] = {
      {"int most = 2147483647, one = 1; return most + one;", PW_END_SIGNED_OVERFLOW, ""},
      {"long large = 1L << 32; return large * large;", PW_END_SIGNED_OVERFLOW, ""},
      {"int count = 32; return x << count;", PW_END_INVALID_SHIFT, ""},
      {"unsigned most = -1; return most + 1 + (x < 5 ? 1 : 2);", PW_END_RETURNED, ""},
  };
  c_target *program = open_bodies(endings, PW_COUNT(endings), "pick(n, int x)");
  pw_executor *executor = new_executor(program);
  site_log log = {
      .strategy = {.branch = log_site, .check = pass_check, .wants = PW_ALL_CAPABILITIES}};
  for (size_t i = 0; i < PW_COUNT(endings); i++) {
    pw_inputs inputs;
    assert_true(program->target->describe(program->target, i, &inputs, &program->error));
    assert_int_equal(pw_executor_run_path(executor, &inputs, &log.strategy).end, endings[i].end);
  }
  assert_int_equal(log.sites.count, 0);
  pw_executor_free(executor);
  c_target_free(program);
}

TEST(a_profile_adds_up_to_the_cost) {
  c_target *program = c_target_new("#include <stdlib.h>\n"
                                   "#include <string.h>\n"
                                   "long f(char *s, int n) {\n"
                                   "  long total = 0;\n"
                                   "  for (int i = 0; i < n; i++)\n"
                                   "    total += strlen(strdup(s));\n"
                                   "  return total;\n"
                                   "}\n");
  const pw_cost costs[] = {{PW_COST_STEPS, NULL}, {PW_COST_BYTES, NULL}, {PW_COST_CALLS, "strlen"}};
  for (size_t i = 0; i < PW_COUNT(costs); i++) {
    program->request.cost = costs[i];
    c_target_open(program, "f(string s[n], n)");
    pw_profile profile = {0};
    uint64_t cost = run(program, 50, &profile).cost, sum = 0, hot = 0;
    for (size_t line = 0; line < profile.count; line++) {
      sum += profile.items[line].cost;
      if (profile.items[line].place.line == 6) hot += profile.items[line].cost;
    }
    assert_int_equal(cost, c_target_run_both(program).cost);
    assert_int_equal(sum, cost);
    assert_true(hot > cost / 10 * 9);
    PW_RELEASE(profile);
  }
  c_target_free(program);
}

TEST(an_endless_loop_meets_the_limit) {
  c_target *program = c_target_new("void f(void) { for (;;) {} }");
  program->request.cost.kind = PW_COST_BYTES;
  c_target_open(program, "f()");
  c_target_fill(program, 0);
  pw_executor *executor = new_executor(program);
  pw_executor_limit(executor, program->request.budget, 1000000);
  assert_int_equal(pw_executor_run_concrete(executor, &program->inputs, NULL).end, PW_END_EFFORT);
  pw_executor_free(executor);
  c_target_free(program);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(faults_are_named_with_their_lines),
      cmocka_unit_test(symbolic_values_fork_only_where_they_must),
      cmocka_unit_test(sites_tell_callers_apart_but_not_depths),
      cmocka_unit_test(the_search_for_faults_sees_overflow_and_does_not_fork_on_selects),
      cmocka_unit_test(a_profile_adds_up_to_the_cost),
      cmocka_unit_test(an_endless_loop_meets_the_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
