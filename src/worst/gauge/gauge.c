#include "worst/gauge/gauge.h"

#include "base/os/parallel.h"
#include "base/tunables.h"
#include "fuzz/mutation/mutant.h"
#include "worst/gauge/lines.h"

#include <string.h>

enum { MOST_LANES = 8, LANE_STACK = 1 << 20 };

/* The limit on work ends a run. This much time is for one that gets stuck where nothing counts. */
static const double SPARE_SECONDS = 10;

/* One runner, and its share of the batch. */
typedef struct lane {
  pw_runner *runner;
  pw_batch batch;
  size_t first, end;
  PW_VECTOR(pw_run) runs;
  PW_VECTOR(pw_hit) hits;
  bool is_broken;
  pw_error error;
} lane;

typedef struct pw_gauge_inside {
  pw_fields fields;
  pw_instrumentation lines;
  lane lanes[MOST_LANES];
  size_t lane_count;
  pw_text cases;
  PW_VECTOR(size_t) starts; /* of each case */
  PW_VECTOR(uint32_t) sizes;
  uint32_t most_work;
  uint32_t pace; /* the work of one unit of a run's cost */
  bool compares, is_broken;
  uint64_t usual_work; /* of a run in the last batch */
  pw_map noted;        /* failures, by their kind and site */
} inside;

/* A native build takes longer than all that the search does with a small program's numbers. */
static bool wants_runners(const pw_worst_context *context, const pw_inputs *inputs) {
  bool has_text = false;
  for (size_t i = 0; i < inputs->count; i++)
    has_text |= inputs->items[i].is_text && inputs->items[i].rank;
  return context->target->runs_measure && PW_TUNED(worst_uses_runners) &&
         (has_text || pw_worst_is_gate(context) || context->target->runs_interpreted);
}

static void open_runners(pw_gauge *self) {
  const pw_worst_context *context = self->context;
  pw_target *target = context->target;
  pw_error error;
  pw_worst_show_progress(context, "building the program for the search");
  self->counted = target->prepare_runs(target, &self->budget, &error);
  if (!self->counted) {
    if (pw_budget_left(&self->budget) > 0)
      pw_ledger_warn(context->ledger, "the search ran in the interpreter, which is slower: %s",
                     error.message);
    return;
  }
  for (size_t i = 0; i < self->counted->edges.count; i++)
    self->edges += !self->counted->edges.items[i].is_auxiliary;
  self->inside->lane_count = PW_MIN(PW_MAX(context->options->jobs, 1), MOST_LANES);
  for (size_t i = 0; i < self->inside->lane_count; i++)
    self->inside->lanes[i].runner = target->new_runner(target, self->budget.memory);
}

void pw_gauge_open(pw_gauge *gauge, pw_worst_context *context, pw_budget budget) {
  inside *own = pw_memory_new(1, sizeof *own);
  *gauge = (pw_gauge){.context = context, .budget = budget, .inside = own};
  pw_inputs inputs;
  if (!pw_worst_describe_inputs(context, context->options->size, &inputs)) inputs.count = 0;
  if (wants_runners(context, &inputs)) open_runners(gauge);
  own->pace =
      gauge->counted && context->target->runs_interpreted ? PW_TUNED(worst_interpreted_pace) : 1;
  if (gauge->counted) {
    context->target->list_fields(context->target, &inputs, &own->fields);
    return;
  }
  gauge->counted = &own->lines;
  gauge->counts_lines = true;
  own->lanes[own->lane_count++].runner = pw_line_runner_new(context, &own->lines);
}

void pw_gauge_close(pw_gauge *gauge) {
  inside *own = gauge->inside;
  for (lane *each = own->lanes; each < own->lanes + own->lane_count; each++) {
    each->runner->free(each->runner);
    pw_batch_free(&each->batch);
    PW_RELEASE(each->runs);
    PW_RELEASE(each->hits);
  }
  PW_RELEASE(own->lines.edges);
  PW_RELEASE(own->lines.counters);
  PW_RELEASE(own->lines.first_tokens);
  pw_text_free(&own->cases);
  PW_RELEASE(own->starts);
  PW_RELEASE(own->sizes);
  pw_map_free(&own->noted);
  free(own);
  PW_RELEASE(gauge->readings);
  PW_RELEASE(gauge->comparisons);
}

/* ---- Batches ---- */

/* The machine is little-endian, so an element is the first bytes of its value. */
static void add_part(pw_text *cases, const pw_input *input) {
  enum { CHUNK = 512 };
  size_t unit = pw_field_unit(&(pw_field){.shape.sort = input->sort});
  pw_text_append(cases, &(uint32_t){(uint32_t)(unit * input->count)}, sizeof(uint32_t));
  uint8_t bytes[CHUNK * sizeof(uint64_t)];
  for (size_t done = 0, count; done < input->count; done += count) {
    count = PW_MIN(input->count - done, CHUNK);
    for (size_t i = 0; i < count; i++)
      memcpy(bytes + i * unit, &input->values[done + i], sizeof(uint64_t));
    pw_text_append(cases, bytes, count * unit);
  }
}

void pw_gauge_add(pw_gauge *gauge, const pw_inputs *inputs) {
  inside *own = gauge->inside;
  size_t start = own->cases.size;
  uint32_t size = 0;
  PW_PUSH(own->starts, start);
  PW_PUSH(own->sizes, (uint32_t)inputs->size);
  pw_text_append(&own->cases, &size, sizeof size);
  for (size_t i = 0; i < inputs->count; i++) add_part(&own->cases, &inputs->items[i]);
  size = (uint32_t)(own->cases.size - start - sizeof size);
  memcpy(own->cases.bytes + start, &size, sizeof size);
  gauge->context->executor->effort +=
      PW_TUNED(worst_run_steps) + PW_TUNED(worst_element_steps) * pw_inputs_elements(inputs);
}

static void load_batch(const pw_gauge *self, lane *each, size_t first) {
  const inside *own = self->inside;
  pw_batch *batch = &each->batch;
  pw_text_clear(&batch->cases);
  pw_text_append(&batch->cases, own->cases.bytes + own->starts.items[first],
                 own->starts.items[each->end] - own->starts.items[first]);
  batch->case_count = each->end - first;
  batch->described = own->compares && !first;
  batch->most_cost = own->most_work / own->pace + 1;
  batch->run_seconds = self->context->options->verify_seconds + SPARE_SECONDS;
  batch->sizes.count = 0;
  for (size_t i = first; i < each->end; i++) PW_PUSH(batch->sizes, own->sizes.items[i]);
}

static void keep_batch(pw_gauge *self, lane *each) {
  const pw_batch *batch = &each->batch;
  for (size_t i = 0; batch->described && i < batch->comparisons.count; i++)
    PW_PUSH(self->comparisons, batch->comparisons.items[i]);
  for (size_t i = 0; i < batch->runs.count; i++) {
    PW_PUSH(each->runs, batch->runs.items[i]);
    PW_LAST(each->runs).first_hit += each->hits.count;
  }
  PW_RESERVE(each->hits, each->hits.count + batch->hits.count + 1);
  if (batch->hits.count)
    memcpy(each->hits.items + each->hits.count, batch->hits.items,
           batch->hits.count * sizeof(pw_hit));
  each->hits.count += batch->hits.count;
}

/* A runner leaves out the last cases if the first were slow, so they are put to it again. Effort
 * does not cut a batch short, or its readings would depend on the number of lanes. */
static void run_lane(void *data, unsigned worker, size_t index) {
  (void)worker;
  pw_gauge *self = data;
  lane *each = &self->inside->lanes[index];
  pw_budget budget = self->budget;
  budget.meter = NULL;
  while (each->first + each->runs.count < each->end && pw_budget_left(&budget) > 0) {
    load_batch(self, each, each->first + each->runs.count);
    each->is_broken = !each->runner->run(each->runner, &self->inside->fields, &each->batch, &budget,
                                         &each->error);
    if (each->is_broken) return;
    keep_batch(self, each);
  }
}

/* The interpreter says where and why a run failed, once for each kind. */
static void note_failure(pw_gauge *self, size_t index, const pw_run *run) {
  inside *own = self->inside;
  if ((!pw_end_is_fault(run->end) && run->end != PW_END_UNSUPPORTED) ||
      own->sizes.items[index] > self->context->options->size ||
      (*pw_map_at(&own->noted, pw_hash_mix(run->end, run->site)))++)
    return;
  size_t start = own->starts.items[index] + sizeof(uint32_t);
  pw_span bytes = {(const uint8_t *)own->cases.bytes + start, own->starts.items[index + 1] - start};
  uint64_t work = PW_MIN(PW_TUNED(worst_explaining_work), (uint64_t)own->most_work * 8);
  pw_outcome seen =
      pw_interpret_case(self->context, bytes, own->sizes.items[index], &self->budget, work, NULL);
  if (!pw_end_is_fault(seen.end) && seen.end != PW_END_UNSUPPORTED)
    pw_worst_note_outcome(self->context, &(pw_outcome){.end = run->end});
}

static void read_lane(pw_gauge *self, const lane *each) {
  for (size_t index = each->first; index < each->end; index++) {
    pw_reading reading = {.end = PW_END_TIME, .size = self->inside->sizes.items[index]};
    if (index - each->first < each->runs.count) {
      const pw_run *run = &each->runs.items[index - each->first];
      reading = (pw_reading){.end = run->end,
                             .size = reading.size,
                             .work = run->cost * self->inside->pace,

                             .hits = each->hits.items + run->first_hit,
                             .hit_count = run->hit_count};
      if (!self->counts_lines) note_failure(self, index, run);
    }
    for (size_t i = 0; i < reading.hit_count; i++)
      if (!pw_edge_is_mark(pw_gauge_edge(self, reading.hits[i].counter)))
        reading.total += reading.hits[i].count;
    self->context->executor->effort +=
        PW_TUNED(worst_hit_steps) * reading.hit_count +
        (self->counts_lines ? 0 : PW_TUNED(worst_edge_steps) * reading.work);
    self->inside->usual_work += reading.work;
    PW_PUSH(self->readings, reading);
  }
  if (!each->is_broken) return;
  self->inside->is_broken = true;
  pw_ledger_gap(self->context->ledger, PW_GAP_REPLAY, "the search for patterns broke down: %s",
                each->error.message);
}

void pw_gauge_run(pw_gauge *gauge, uint64_t most_work, bool compares) {
  inside *own = gauge->inside;
  size_t count = own->sizes.count;
  gauge->readings.count = gauge->comparisons.count = 0;
  if (!count) return;
  PW_PUSH(own->starts, own->cases.size);
  own->most_work = (uint32_t)PW_MIN(PW_MAX(most_work, 1), INT32_MAX - 1);
  own->compares = compares;
  size_t lanes = PW_MIN(1 + own->usual_work * count / PW_TUNED(worst_lane_work),
                        PW_MIN(own->lane_count, count));
  for (size_t i = 0; i < lanes; i++) {
    lane *each = &own->lanes[i];
    each->first = count * i / lanes, each->end = count * (i + 1) / lanes;
    each->runs.count = each->hits.count = 0;
  }
  pw_parallel_run(lanes, (unsigned)lanes, LANE_STACK, run_lane, gauge);
  own->usual_work = 0;
  for (size_t i = 0; i < lanes; i++) read_lane(gauge, &own->lanes[i]);
  own->usual_work /= count;
  gauge->runs += count;
  if (!gauge->counts_lines && own->pace == 1)
    gauge->context->executor->effort += PW_TUNED(worst_batch_steps);
  pw_text_clear(&own->cases);
  own->starts.count = own->sizes.count = 0;
}

bool pw_gauge_may_go_on(pw_gauge *gauge) {
  return !gauge->inside->is_broken && pw_budget_poll(&gauge->budget) == PW_LIMIT_NONE;
}

/* ---- Readings ---- */

uint32_t pw_reading_count(const pw_reading *reading, uint32_t counter) {
  size_t low = 0, high = reading->hit_count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (reading->hits[middle].counter == counter) return reading->hits[middle].count;
    if (reading->hits[middle].counter < counter)
      low = middle + 1;
    else
      high = middle;
  }
  return 0;
}

pw_reading pw_reading_copy(const pw_reading *reading) {
  pw_reading copy = *reading;
  copy.hits = pw_memory_new(reading->hit_count + 1, sizeof *copy.hits);
  if (reading->hit_count) memcpy(copy.hits, reading->hits, reading->hit_count * sizeof *copy.hits);
  return copy;
}
