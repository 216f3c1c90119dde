/* Prediction beside the `z3` command solving the full path condition of the same input.
 *
 * Each tracer is an example rewritten to run on the predicted input and assert the outcome of every
 * comparison that depends on it, with nothing dropped. Each returns how many there were. */
#include "measure.h"

#include <stdlib.h>
#include <string.h>

enum { Z3_SECONDS = 20, FAR = 1000000000 };

/* A value, and the number of the SMT-LIB constant x<name> that stands for it. */
typedef struct traced {
  int64_t value;
  size_t name;
} traced;

static traced *declare(const json_t *values, pw_text *script) {
  traced *all = pw_memory_new(json_array_size(values), sizeof *all);
  for (size_t i = 0; i < json_array_size(values); i++) {
    all[i] = (traced){json_integer_value(json_array_get(values, i)), i};
    pw_text_format(script, "(declare-const x%zu (_ BitVec 32))\n", i);
  }
  return all;
}

static bool is_less(traced a, traced b, size_t *comparisons, pw_text *script) {
  bool holds = a.value < b.value;
  pw_text_format(script, "(assert (%s x%zu x%zu))\n", holds ? "bvslt" : "bvsge", a.name, b.name);
  ++*comparisons;
  return holds;
}

static size_t trace_insertion_sort(const json_t *inputs, size_t n, pw_text *script) {
  traced *a = declare(json_object_get(inputs, "a"), script);
  size_t comparisons = 0;
  for (size_t i = 1; i < n; i++) {
    traced x = a[i];
    size_t j = i;
    for (; j > 0 && is_less(x, a[j - 1], &comparisons, script); j--) a[j] = a[j - 1];
    a[j] = x;
  }
  free(a);
  return comparisons;
}

static traced define_constant(int64_t value, size_t name, pw_text *script) {
  pw_text_format(script, "(define-fun x%zu () (_ BitVec 32) (_ bv%d 32))\n", name, (int)value);
  return (traced){value, name};
}

static traced define_sum(traced a, traced b, size_t name, pw_text *script) {
  pw_text_format(script, "(define-fun x%zu () (_ BitVec 32) (bvadd x%zu x%zu))\n", name, a.name,
                 b.name);
  return (traced){a.value + b.value, name};
}

static size_t trace_dijkstra(const json_t *inputs, size_t n, pw_text *script) {
  traced *w = declare(json_object_get(inputs, "w"), script), *dist = pw_memory_new(n, sizeof *dist);
  bool *done = pw_memory_new(n, sizeof *done);
  for (size_t i = 0; i < n * n; i++)
    pw_text_format(script, "(assert (and (bvsle (_ bv1 32) x%zu) (bvsle x%zu (_ bv100000 32))))\n",
                   i, i);
  size_t names = n * n, comparisons = 0;
  traced far = define_constant(FAR, names++, script);
  for (size_t v = 0; v < n; v++) dist[v] = v ? far : define_constant(0, names++, script);
  for (size_t round = 0; round < n; round++) {
    size_t u = 0;
    traced nearest = far;
    for (size_t v = 0; round && v < n; v++) /* the first round's choice depends on no input */
      if (!done[v] && is_less(dist[v], nearest, &comparisons, script)) nearest = dist[u = v];
    done[u] = true;
    for (size_t v = 0; v < n; v++) {
      if (done[v]) continue;
      traced through = define_sum(dist[u], w[u * n + v], names++, script);
      if (is_less(through, dist[v], &comparisons, script)) dist[v] = through;
    }
  }
  free(w), free(dist), free(done);
  return comparisons;
}

static const struct subject {
  const char *example, *call;
  size_t (*trace)(const json_t *inputs, size_t n, pw_text *script);
  size_t sizes[3];
} subjects[] = {
    {"insertion_sort", "insertion_sort(int a[n], n)", trace_insertion_sort, {50, 253, 1000}},
    {"dijkstra", "dijkstra(int w[n][n] in 1..100000, n, 0)", trace_dijkstra, {10, 20, 50}},
};

/* False if z3 denies what the input shows to be satisfiable. */
static bool compare(const struct subject *subject, size_t size) {
  measurement ours = measure_worst(subject->example, subject->call, size, "generator");
  pw_text script = {0};
  pw_text_add(&script, "(set-logic QF_BV)\n");
  size_t comparisons = subject->trace(json_object_get(ours.result, "inputs"), size, &script);
  pw_text_add(&script, "(check-sat)\n");
  measurement z3 = measure((const char *[]){"z3", "-in", NULL}, &script, Z3_SECONDS);
  const char *answer =
      z3.completion.timed_out ? "stopped\n" : pw_text_string(&z3.completion.output);
  printf("%-15s %6zu %12zu %10.4f %8.2f %8.2f  %.*s\n", subject->example, size, comparisons,
         measured_stage(&ours, "predict"), ours.completion.seconds, z3.completion.seconds,
         (int)strcspn(answer, "\n"), answer);
  bool agrees = z3.completion.timed_out || strcmp(answer, "sat\n") == 0;
  pw_text_free(&script);
  measurement_free(&ours);
  measurement_free(&z3);
  return agrees;
}

int main(void) {
  printf("\nPrediction, solving included, and the whole command, beside z3 on the unreduced path\n"
         "condition of the same input. z3 is stopped after %d s.\n\n",
         Z3_SECONDS);
  printf("%-15s %6s %12s %10s %8s %8s  %s\n", "example", "n", "comparisons", "predict s", "whole s",
         "z3 s", "z3 says");
  bool agrees = true;
  for (size_t i = 0; i < PW_COUNT(subjects); i++)
    for (size_t k = 0; k < PW_COUNT(subjects[i].sizes); k++)
      agrees &= compare(&subjects[i], subjects[i].sizes[k]);
  return !agrees;
}
