#include "lang/c/fuzz/runner.h"

#include "base/os/coprocess.h"
#include "lang/c/abi/batches.h"
#include "lang/c/abi/limits.h"
#include "lang/c/abi/streams.h"

#include <math.h>
#include <string.h>

/* The sanitizer's frames are larger than a program's own. */
enum { STACK = 2 * PW_C_USUAL_STACK, BATCH_TICKS = 5, MOST_DEATHS_IN_A_ROW = 16 };
/* On the clock, beyond what the driver's own timer allows: the program may have broken that. */
static const double PATIENCE_SECONDS = 10;

_Static_assert((int)PW_C_OPERAND_BYTES == PW_MOST_OPERAND_BYTES, "operands are copied whole");
_Static_assert(sizeof(pw_c_batch_range) == sizeof(pw_hit_range), "ranges are sent as they are");

typedef struct c_runner {
  pw_runner base;
  const pw_c_fuzz_build *build;
  size_t memory;
  pw_coprocess *child; /* NULL until it is needed */
  unsigned deaths;     /* in a row, of single cases */
  pw_text request, reply;
} c_runner;

static void stop_child(c_runner *self) {
  pw_coprocess_free(self->child);
  self->child = NULL;
}

static bool ask(c_runner *self, double seconds, const pw_budget *budget, pw_error *error) {
  pw_command command = {.arguments = (const char *[]){self->build->program.bytes, NULL},
                        .reserves_addresses = true,
                        .stack = STACK};
  if (!self->child && !(self->child = pw_coprocess_start(&command, error))) return false;
  pw_budget part = pw_budget_part(budget, seconds + PATIENCE_SECONDS);
  part.memory = 0; /* the driver limits its heap */
  if (pw_coprocess_ask(self->child, &self->request, &part, &self->reply, error)) return true;
  stop_child(self);
  return false;
}

static void begin_request(c_runner *self, const pw_fields *fields, pw_c_batch_request head) {
  head.size = fields->size;
  head.heap_limit = self->memory;
  head.field_count = (uint32_t)fields->count;
  head.declared = (uint32_t)fields->declared;
  pw_text_clear(&self->request);
  pw_text_append(&self->request, &head, sizeof head);
  for (const pw_field *field = fields->items; field < fields->items + fields->count; field++) {
    pw_c_batch_field sent = {.is_terminated = field->shape.terminated};
    if (field->sets_size) sent.size_step = field->step * (uint32_t)pw_field_unit(field);
    pw_c_stream_name(field->shape.name, sent.name);
    pw_text_append(&self->request, &sent, sizeof sent);
  }
}

/* ---- Reading replies. The program may have damaged its driver, so nothing is trusted. ---- */

static bool take(pw_span *rest, void *to, size_t size) {
  if (rest->size < size) return false;
  memcpy(to, rest->bytes, size);
  *rest = (pw_span){rest->bytes + size, rest->size - size};
  return true;
}

static pw_end end_named(const pw_c_batch_run *sent) {
  if (!sent->end[0]) return PW_END_RETURNED;
  for (pw_end end = PW_END_RETURNED; end < PW_END_COUNT; end++)
    if (!strncmp(sent->end, pw_end_name(end), sizeof sent->end)) return end;
  return PW_END_ABORT;
}

static bool read_comparison(const c_runner *self, pw_span *rest, pw_batch *batch) {
  pw_c_batch_comparison sent;
  if (!take(rest, &sent, sizeof sent) || sent.site >= self->build->sites.count) return false;
  pw_c_logged_site site = self->build->sites.items[sent.site];
  pw_comparison made = {sent.site, site.size != 0, site.is_constant, {0}, {{0}}};
  for (size_t side = 0; side < 2; side++)
    made.sizes[side] = site.size ? site.size : PW_MIN(sent.sizes[side], PW_MOST_OPERAND_BYTES);
  memcpy(made.operands, sent.operands, sizeof made.operands);
  PW_PUSH(batch->comparisons, made);
  return true;
}

static bool read_run(const c_runner *self, pw_span *rest, pw_batch *batch) {
  pw_c_batch_run sent;
  if (!take(rest, &sent, sizeof sent)) return false;
  PW_PUSH(batch->runs,
          (pw_run){end_named(&sent), sent.site, sent.path, sent.cost, sent.is_rejected,
                   sent.has_survived, sent.is_kept, sent.is_described, batch->hits.count,
                   sent.hit_count, batch->comparisons.count, sent.comparison_count});
  for (uint32_t i = 0; i < sent.hit_count; i++) {
    pw_hit hit;
    if (!take(rest, &hit, sizeof hit) || hit.counter >= self->build->counted.counters.count ||
        !hit.count)
      return false;
    PW_PUSH(batch->hits, hit);
  }
  for (uint32_t i = 0; i < sent.comparison_count; i++)
    if (!read_comparison(self, rest, batch)) return false;
  return true;
}

/* ---- Batches ---- */

/* Appends the runs of the cases that follow those which have run; or none. */
static bool run_cases(c_runner *self, const pw_fields *fields, pw_batch *batch, pw_span cases,
                      size_t count, const pw_budget *budget, pw_error *error) {
  size_t before = batch->runs.count;
  begin_request(self, fields,
                (pw_c_batch_request){
                    .kept_count = (uint32_t)batch->kept.count,
                    .watched_count = (uint32_t)batch->watched_count,
                    .case_count = (uint32_t)count,
                    .described = (uint32_t)(batch->described - PW_MIN(batch->described, before)),
                    .most_cost = batch->most_cost,
                    .run_ticks = (uint32_t)PW_MIN(ceil(batch->run_seconds * PW_C_TICKS_PER_SECOND),
                                                  INT32_MAX),
                    .batch_ticks = BATCH_TICKS});
  if (batch->kept.count)
    pw_text_append(&self->request, batch->kept.items, batch->kept.count * sizeof(pw_hit_range));
  pw_text_append(&self->request, batch->watched, batch->watched_count * sizeof *batch->watched);
  if (batch->most_cost)
    pw_text_append(&self->request, batch->sizes.items + before, count * sizeof *batch->sizes.items);
  pw_text_append(&self->request, cases.bytes, cases.size);
  if (!ask(self, batch->run_seconds, budget, error)) return false;
  pw_span rest = pw_span_of(&self->reply);
  bool is_valid = read_run(self, &rest, batch);
  while (is_valid && rest.size) is_valid = read_run(self, &rest, batch);
  if (is_valid && batch->runs.count <= before + count) return true;
  batch->runs.count = before;
  stop_child(self);
  return pw_error_set(error, "the program has damaged its driver");
}

/* The case that brought the child down ends as an abort. */
static bool run_singly(c_runner *self, const pw_fields *fields, pw_batch *batch,
                       const pw_budget *budget, pw_error *error) {
  for (pw_span rest = pw_span_of(&batch->cases); rest.size && pw_budget_left(budget) > 0;) {
    uint32_t size;
    memcpy(&size, rest.bytes, sizeof size);
    pw_span one = {rest.bytes, sizeof size + size};
    if (!run_cases(self, fields, batch, one, 1, budget, error)) {
      if (pw_budget_left(budget) > 0) PW_PUSH(batch->runs, (pw_run){.end = PW_END_ABORT});
      return ++self->deaths < MOST_DEATHS_IN_A_ROW;
    }
    self->deaths = 0;
    rest = (pw_span){rest.bytes + one.size, rest.size - one.size};
  }
  return true;
}

static bool run(pw_runner *runner, const pw_fields *fields, pw_batch *batch,
                const pw_budget *budget, pw_error *error) {
  c_runner *self = (c_runner *)runner;
  batch->runs.count = batch->hits.count = batch->comparisons.count = 0;
  if (!run_cases(self, fields, batch, pw_span_of(&batch->cases), batch->case_count, budget, error))
    return run_singly(self, fields, batch, budget, error);
  self->deaths = 0;
  return true;
}

static void ask_to_mutate(c_runner *self, const pw_fields *fields, const pw_text *bytes,
                          uint32_t seed) {
  size_t raw = fields->raw - 1;
  begin_request(self, fields,
                (pw_c_batch_request){.case_count = 1,
                                     .run_ticks = BATCH_TICKS,
                                     .mutated_room = (uint32_t)fields->items[raw].shape.count + 1,
                                     .mutated_field = (uint32_t)raw,
                                     .seed = seed});
  uint32_t size = (uint32_t)((raw + 1) * sizeof size + bytes->size);
  pw_text_append(&self->request, &size, sizeof size);
  for (size_t k = 0; k <= raw; k++)
    pw_case_add_part(&self->request, k == raw ? pw_span_of(bytes) : (pw_span){0});
}

static bool mutate(pw_runner *runner, const pw_fields *fields, pw_text *bytes, uint32_t seed,
                   pw_mutation *inner, void *context, const pw_budget *budget) {
  c_runner *self = (c_runner *)runner;
  ask_to_mutate(self, fields, bytes, seed);
  while (ask(self, 0, budget, &(pw_error){0})) {
    pw_span rest = pw_span_of(&self->reply);
    uint32_t meaning;
    if (!take(&rest, &meaning, sizeof meaning) || meaning == PW_C_MUTATOR_FAILED) break;
    pw_text *given = meaning == PW_C_MUTATED ? bytes : &self->request;
    pw_text_clear(given);
    pw_text_append(given, rest.bytes, rest.size);
    if (meaning == PW_C_MUTATED) return true;
    inner(context, given, PW_MIN(meaning - PW_C_MUTATE, self->memory));
  }
  stop_child(self);
  return false;
}

static void free_runner(pw_runner *runner) {
  c_runner *self = (c_runner *)runner;
  stop_child(self);
  pw_text_free(&self->request);
  pw_text_free(&self->reply);
  free(self);
}

pw_runner *pw_c_runner_new(const pw_c_fuzz_build *build, size_t memory) {
  c_runner *self = pw_memory_new(1, sizeof *self);
  *self = (c_runner){.base = {run, mutate, free_runner}, .build = build};
  self->memory = PW_MIN(memory ? memory : SIZE_MAX, (size_t)PW_C_MAX_HEAP);
  return &self->base;
}
