#include "lang/beam/fuzz/counters.h"

#include "base/tunables.h"
#include "lang/beam/code/module.h"
#include "lang/beam/machine/limits.h"

#include <string.h>

enum { CACHE_BITS = 12, SAMPLES = 6, CASES_PER_VISIT = 3, MOST_CASES = 64 };
static const uint32_t NO_COUNTER = UINT32_MAX;

/* What this runner knows of a test or a switch. */
typedef struct branch {
  pw_beam_branch_kind kind;
  uint32_t site;
  uint32_t untaken; /* its ways that no run has gone */
  uint32_t closest;
  bool is_users;
  /* For the run with this number: how many operands it has logged, and where. */
  uint64_t run;
  uint32_t logged, samples[SAMPLES];
} branch;

typedef struct way {
  const pw_beam_word *pc, *next;
  uint32_t counter, branch;
} way;

struct pw_beam_counters {
  pw_beam_probe probe;
  const pw_beam_instrumentation *instrumentation;
  way cache[1 << CACHE_BITS];
  pw_map ways;    /* from a pw_beam_way_key to its counter, plus 1, once a run has gone that way */
  pw_map numbers; /* from a branch's address to its number, plus 1 */
  PW_VECTOR(branch) branches;
  uint32_t *places; /* for each counter, where it is among the hits, plus 1 */
  uint64_t runs, turn;

  /* Of the present run. */
  PW_VECTOR(pw_hit) hits;
  pw_beam_operand_log *log;
  uint32_t line; /* the counter that is being charged */
  uint64_t charged;
};

static uint32_t *count_of(pw_beam_counters *self, uint32_t counter) {
  if (!self->places[counter]) {
    PW_PUSH(self->hits, (pw_hit){counter, 0});
    self->places[counter] = (uint32_t)self->hits.count;
  }
  return &self->hits.items[self->places[counter] - 1].count;
}

static uint32_t waypoint_of(const pw_beam_counters *self, uint64_t first, uint64_t second) {
  uint32_t hash = (uint32_t)pw_hash_mix(pw_hash_mix(0, first), second);
  return self->instrumentation->first_waypoint +
         (hash & (self->instrumentation->waypoint_count - 1));
}

/* ---- Meeting a branch for the first time ---- */

static uint32_t site_of(const pw_beam_module *module, const pw_beam_word *pc) {
  return module->first_site + (uint32_t)(pc - module->code.items);
}

static uint32_t count_ways(const pw_beam_word *pc, pw_beam_branch_kind kind) {
  if (!pw_beam_branch_is_switch(kind)) return kind ? 2 : 1;
  pw_map labels = {0};
  pw_map_at(&labels, (uintptr_t)pc[2].label);
  for (size_t i = 0; i < pw_beam_switch_count(pc); i++)
    pw_map_at(&labels, (uintptr_t)pw_beam_switch_case(pc, i)[1].label);
  size_t count = labels.count;
  pw_map_free(&labels);
  return (uint32_t)count;
}

static uint32_t number_of(pw_beam_counters *self, const pw_beam_word *pc) {
  uint64_t *number = pw_map_at(&self->numbers, (uintptr_t)pc);
  if (!*number) {
    const pw_beam_module *module = pc[-1].origin->function->module;
    pw_beam_branch_kind kind = pw_beam_branch_kind_of(pc);
    PW_PUSH(self->branches, (branch){.kind = kind,
                                     .site = site_of(module, pc),
                                     .untaken = count_ways(pc, kind),
                                     .is_users = module->is_users});
    *number = self->branches.count;
  }
  return (uint32_t)*number - 1;
}

/* A library's function has only so many counters, or Unicode's tables would fill the corpus. */
static uint32_t waypoint_of_way(const pw_beam_counters *self, const branch *from,
                                const pw_beam_word *pc, const pw_beam_word *next) {
  const pw_beam_function *function = pc[-1].origin->function;
  uint64_t most = from->is_users ? UINT64_MAX : PW_TUNED(beam_library_waypoints);
  if (!from->kind || !most) return NO_COUNTER;
  uint64_t slot = pw_hash_mix(pw_hash_mix(0, from->site), site_of(function->module, next)) % most;
  return waypoint_of(self, site_of(function->module, function->body), slot);
}

static __attribute__((noinline)) way find_way(pw_beam_counters *self, const pw_beam_word *pc,
                                              const pw_beam_word *next) {
  uint32_t number = number_of(self, pc);
  branch *from = &self->branches.items[number];
  uint64_t key = pw_beam_way_key(pc, from->kind, next), *counter = pw_map_at(&self->ways, key);
  if (!*counter) {
    const uint64_t *own = pw_map_find(&self->instrumentation->ways, key);
    *counter = own ? *own : (uint64_t)waypoint_of_way(self, from, pc, next) + 1;
    from->untaken--;
  }
  return (way){pc, next, (uint32_t)(*counter - 1), number};
}

/* ---- Operands ---- */

/* A branch that runs many times keeps mostly its latest, where a parser has stopped. */
static void add_sample(pw_beam_counters *self, branch *from, pw_beam_operands found, bool is_open) {
  if (!found.seen) return;
  found.site = from->site;
  found.is_open = is_open;
  found.is_users = from->is_users;
  if (from->run != self->runs) from->run = self->runs, from->logged = 0;
  if (from->logged == SAMPLES) {
    self->log->items[from->samples[pw_hash_mix(0, self->turn++) % SAMPLES]] = found;
    return;
  }
  from->samples[from->logged++] = (uint32_t)self->log->count;
  PW_PUSH(*self->log, found);
}

/* Of a switch, one case at random, and then some that no run has taken. */
static void log_operands(pw_beam_vm *vm, branch *from, const pw_beam_word *pc,
                         const pw_beam_word *next) {
  pw_beam_counters *self = (pw_beam_counters *)vm->probe;
  size_t start = (uint32_t)pw_hash_mix(0, self->turn++);
  if (!pw_beam_branch_is_switch(from->kind)) {
    add_sample(self, from, pw_beam_operands_of(vm, pc, from->kind, next, start), from->untaken);
    return;
  }
  size_t count = pw_beam_switch_count(pc), left = CASES_PER_VISIT;
  for (size_t i = 0; left && i < PW_MIN(count, from->untaken ? MOST_CASES : 1); i++) {
    size_t index = (start + i) % count;
    const pw_beam_word *label = pw_beam_switch_case(pc, index)[1].label;
    bool is_open = !pw_map_find(&self->ways, pw_beam_way_key(pc, from->kind, label));
    if (label == next || (i && !is_open)) continue;
    add_sample(self, from, pw_beam_operands_of(vm, pc, from->kind, next, index), is_open);
    left--;
  }
}

static void note_closeness(pw_beam_vm *vm, branch *from, const pw_beam_word *pc,
                           const pw_beam_word *next) {
  pw_beam_counters *self = (pw_beam_counters *)vm->probe;
  pw_beam_operands found = pw_beam_operands_of(vm, pc, from->kind, next, 0);
  uint32_t closeness = found.seen ? pw_beam_closeness(found.seen, found.wanted) : 0;
  if (!closeness || closeness < from->closest) return;
  from->closest = closeness;
  const pw_beam_instrumentation *instrumentation = self->instrumentation;
  uint64_t hash = pw_hash_mix(pw_hash_mix(0, from->site), closeness);
  *count_of(self, instrumentation->first_waypoint + instrumentation->waypoint_count +
                      hash % PW_BEAM_PROGRESS_WAYPOINTS) = 1;
}

/* ---- The probe ---- */

static const pw_beam_word *on_branch(pw_beam_vm *vm, const pw_beam_word *pc,
                                     const pw_beam_word *next) {
  pw_beam_counters *self = (pw_beam_counters *)vm->probe;
  uint64_t hash = ((uintptr_t)pc + 3 * (uintptr_t)next) * UINT64_C(0x9e3779b97f4a7c15);
  way *taken = &self->cache[hash >> (64 - CACHE_BITS)];
  if (taken->pc != pc || taken->next != next) *taken = find_way(self, pc, next);
  if (taken->counter != NO_COUNTER) ++*count_of(self, taken->counter);
  branch *from = &self->branches.items[taken->branch];
  if (from->kind < PW_BEAM_BRANCH_EQUAL) return next;
  if (self->log)
    log_operands(vm, from, pc, next);
  else if (from->is_users && from->untaken && from->kind <= PW_BEAM_BRANCH_PREFIX &&
           !self->instrumentation->measures && PW_TUNED(beam_counts_closeness))
    note_closeness(vm, from, pc, next);
  return next;
}

/* The last line pays for all that has been done since it began, in libraries too. */
static void charge_line(pw_beam_counters *self, pw_beam *beam) {
  if (self->line == NO_COUNTER) return;
  uint64_t reductions = pw_beam_reductions(beam);
  if (reductions > self->charged) {
    uint32_t *count = count_of(self, self->line);
    *count = (uint32_t)PW_MIN(*count + (reductions - self->charged), UINT32_MAX);
  }
  self->charged = reductions;
}

/* A function that calls itself is a loop. The machine's `pc` is still the call. */
static void count_call(pw_beam_counters *self, pw_beam_vm *vm, uint32_t line) {
  const pw_beam_instrumentation *instrumentation = self->instrumentation;
  const pw_beam_function *function = vm->line->function;
  if (function->body[-1].origin != vm->line) return;
  uint32_t calls =
      instrumentation->first_function + 2 * instrumentation->counted.edges.items[line].function;
  const pw_beam_origin *caller = vm->pc ? vm->pc[-1].origin : NULL;
  ++*count_of(self, calls);
  if (!caller || caller->function != function) ++*count_of(self, calls + 1);
}

static void on_line(pw_beam_vm *vm, size_t index) {
  pw_beam_counters *self = (pw_beam_counters *)vm->probe;
  if (index >= self->instrumentation->line_count) return;
  uint32_t line = self->instrumentation->first_line + 2 * (uint32_t)index;
  if (!self->instrumentation->measures) {
    *count_of(self, line + 1) = 1;
    return;
  }
  charge_line(self, &vm->beam);
  self->line = line;
  ++*count_of(self, line + 1);
  count_call(self, vm, line);
}

static void on_step(pw_beam_vm *vm, uint64_t program, uint32_t step) {
  pw_beam_counters *self = (pw_beam_counters *)vm->probe;
  if (PW_TUNED(beam_library_waypoints)) *count_of(self, waypoint_of(self, program, step)) = 1;
}

static void show_log(pw_beam_vm *vm, pw_arena_visitor *visit, void *context) {
  const pw_beam_operand_log *log = ((pw_beam_counters *)vm->probe)->log;
  if (log) visit(context, log->items, log->count * sizeof *log->items);
}

pw_beam_counters *pw_beam_counters_new(const pw_beam_instrumentation *instrumentation) {
  pw_beam_counters *self = pw_memory_new(1, sizeof *self);
  self->probe = (pw_beam_probe){on_branch, on_line, on_step, show_log};
  self->instrumentation = instrumentation;
  self->places = pw_memory_new(instrumentation->counted.counters.count, sizeof *self->places);
  return self;
}

void pw_beam_counters_free(pw_beam_counters *counters) {
  pw_map_free(&counters->ways);
  pw_map_free(&counters->numbers);
  PW_RELEASE(counters->branches);
  PW_RELEASE(counters->hits);
  free(counters->places);
  free(counters);
}

void pw_beam_counters_begin(pw_beam_counters *counters, pw_beam *beam, pw_beam_operand_log *log) {
  pw_beam_vm_of(beam)->probe = &counters->probe;
  counters->hits.count = 0;
  counters->runs++;
  counters->line = NO_COUNTER;
  counters->charged = 0;
  counters->log = log;
  if (log) log->count = 0;
}

pw_hit *pw_beam_counters_end(pw_beam_counters *counters, pw_beam *beam, size_t *count) {
  charge_line(counters, beam);
  for (size_t i = 0; i < counters->hits.count; i++) {
    pw_hit *hit = &counters->hits.items[i];
    counters->places[hit->counter] = 0;
    if (hit->counter >= counters->instrumentation->first_waypoint) hit->count = 1;
  }
  *count = counters->hits.count;
  return counters->hits.items;
}
