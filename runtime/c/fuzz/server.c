/* Serves pathwise's requests: runs each case of a batch, or passes one to the user's mutator. */
#include "../native/streams.h"
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

void __pw_entry(void **inputs, long size);
void __asan_init(void);
__attribute__((weak)) size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most,
                                                     unsigned seed);

typedef struct batch {
  pw_c_batch_request request;
  const pw_c_batch_field *fields;
  const pw_c_batch_range *kept;
  const uint32_t *watched;
  const char *bytes; /* of the case in hand */
  uint32_t size;
} batch;

static uint32_t read_size(const char **at) {
  uint32_t size;
  memcpy(&size, *at, sizeof size);
  *at += sizeof size;
  return size;
}

/* NULL if the part is absent. */
static const char *next_part(const batch *self, const char **at, uint32_t *size) {
  *size = *at < self->bytes + self->size ? read_size(at) : UINT32_MAX;
  if (*size == UINT32_MAX) return *size = 0, NULL;
  *at += *size;
  return *at - *size;
}

/* The entry takes its streams from one more input, which here holds none. */
static void call(void *context) {
  const batch *self = context;
  void *inputs[self->request.declared + 1];
  uint64_t n = self->request.size;
  const char *at = self->bytes;
  for (uint32_t k = 0, size; k < self->request.field_count; k++) {
    const pw_c_batch_field *field = &self->fields[k];
    const char *part = next_part(self, &at, &size);
    if (field->size_step) n = size / field->size_step;
    if (k < self->request.declared) inputs[k] = __pw_native_malloc(size + field->is_terminated);
    if (k < self->request.declared && field->is_terminated) ((char *)inputs[k])[size] = '\0';
    if (part && k < self->request.declared) memcpy(inputs[k], part, size);
    if (part && k >= self->request.declared) __pw_streams_add(field->name, part, size);
  }
  inputs[self->request.declared] = "";
  __pw_entry(inputs, (long)n);
}

static void run_once(batch *self, bool is_described, pw_c_batch_run *run) {
  *run = (pw_c_batch_run){.is_described = is_described};
  __pw_snapshot_restore();
  __pw_heap_reset(self->request.heap_limit);
  __pw_operands_watch(self->watched, self->request.watched_count, is_described);
  __pw_guard(call, self, self->request.run_ticks, self->request.most_cost, run);
}

static bool fits(const batch *self, const pw_c_batch_run *run) {
  return self->request.kept_count && !run->end[0] && !run->is_rejected &&
         __pw_counts_fit(self->kept, self->request.kept_count);
}

/* Few runs are worth describing, so those are simply made twice. */
static void run_case(batch *self, bool is_described) {
  pw_c_batch_run run;
  if (!is_described) {
    run_once(self, false, &run);
    run.is_kept = fits(self, &run);
    is_described = __pw_counts_take(&run) && strcmp(run.end, "time") != 0;
  }
  size_t head, size;
  __pw_reply(&head);
  __pw_reply_room(sizeof run);
  if (is_described) {
    run_once(self, true, &run);
    run.is_kept = fits(self, &run);
    run.hit_count = __pw_counts_send();
    __pw_counts_take(&run);
  }
  run.comparison_count = __pw_operands_send();
  memcpy(__pw_reply(&size) + head, &run, sizeof run);
}

/* The timer stops a costly run only now and then. One that ends first must fare the same. */
static void measure_case(batch *self, bool is_described) {
  pw_c_batch_run run;
  size_t head, size;
  __pw_reply(&head);
  __pw_reply_room(sizeof run);
  run_once(self, is_described, &run);
  uint64_t cost = __pw_counts_sum();
  if (cost > self->request.most_cost)
    run = (pw_c_batch_run){.end = "effort"};
  else
    run.hit_count = __pw_counts_send();
  __pw_counts_take(&run);
  run.cost = cost > self->request.most_cost ? self->request.most_cost : cost;
  if (run.hit_count) run.comparison_count = __pw_operands_send();
  memcpy(__pw_reply(&size) + head, &run, sizeof run);
}

/* ---- The user's mutator ---- */

static void send_bytes(uint32_t meaning, const void *bytes, size_t size) {
  memcpy(__pw_reply_room(sizeof meaning), &meaning, sizeof meaning);
  memcpy(__pw_reply_room(size), bytes, size);
  __pw_send();
}

/* LLVMFuzzerMutate. */
size_t __pw_check_mutate(uint8_t *data, size_t size, size_t most) {
  send_bytes(PW_C_MUTATE + (uint32_t)most, data, size);
  const char *mutated = __pw_receive(&size);
  if (size > most) size = most;
  __pw_require_writable(data, size, NULL);
  memcpy(data, mutated, size);
  return size;
}

typedef struct mutation {
  uint8_t *data;
  size_t size, most;
  unsigned seed;
} mutation;

static void call_mutator(void *context) {
  mutation *self = context;
  uint8_t *data = __pw_native_malloc(self->most);
  memcpy(data, self->data, self->size);
  self->size = LLVMFuzzerCustomMutator(data, self->size, self->most, self->seed);
  self->data = data;
}

/* The case runs first, since that is what initialises the program. */
static void mutate(batch *self) {
  pw_c_batch_run run;
  run_once(self, false, &run);
  const char *at = self->bytes, *part = NULL;
  uint32_t size = 0;
  for (uint32_t k = 0; k <= self->request.mutated_field; k++) part = next_part(self, &at, &size);
  mutation made = {(uint8_t *)(part ? part : ""), size, self->request.mutated_room - 1,
                   self->request.seed};
  __pw_operands_watch(NULL, 0, false);
  run = (pw_c_batch_run){0};
  __pw_guard(call_mutator, &made, PW_C_TICKS_PER_SECOND, 0, &run);
  __pw_counts_clear();
  bool has_failed = run.end[0] || made.size > made.most;
  send_bytes(has_failed ? PW_C_MUTATOR_FAILED : PW_C_MUTATED, made.data,
             has_failed ? 0 : made.size);
}

static void serve(const char *at) {
  batch self;
  memcpy(&self.request, at, sizeof self.request);
  self.fields = (const pw_c_batch_field *)(at + sizeof self.request);
  self.kept = (const pw_c_batch_range *)(self.fields + self.request.field_count);
  self.watched = (const uint32_t *)(self.kept + self.request.kept_count);
  const uint32_t *sizes = self.watched + self.request.watched_count;
  at = (const char *)(sizes + (self.request.most_cost ? self.request.case_count : 0));
  uint32_t began = __pw_ticks();
  for (uint32_t i = 0; i < self.request.case_count; i++, at += self.size) {
    self.size = read_size(&at);
    self.bytes = at;
    if (self.request.mutated_room) return mutate(&self);
    if (self.request.most_cost) self.request.size = sizes[i];
    (self.request.most_cost ? measure_case : run_case)(&self, i < self.request.described);
    if (__pw_ticks() - began > self.request.batch_ticks) break;
  }
  __pw_send();
}

int main(void) {
  __asan_init();
  __pw_runs_begin();
  __pw_snapshot_take();
  for (size_t size;;) serve(__pw_receive(&size));
}
