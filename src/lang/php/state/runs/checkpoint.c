#include "lang/php/state/runs/checkpoint.h"

#include "lang/php/state/join.h"

#include <string.h>

/* Runs that agree in all this have come the same way. */
typedef struct position {
  uint64_t effort, next_id;
  const char *values, *state;
  uint64_t frames; /* a hash of their places on the C stack, to which the state points */
  size_t joins, writes;
} position;

/* Memory that is put back at its own address. */
typedef struct range {
  void *start;
  size_t size;
} range;

typedef PW_VECTOR(char) bytes;

typedef struct pw_php_checkpoint {
  pw_php_prefix prefix;
  bool is_saved;
  bool is_intact; /* no run has since put other values where the prefix left its own */
  position before, after;
  PW_VECTOR(range) ranges;
  bytes copies;  /* of the ranges */
  bytes vectors; /* the count and the items of each */
} checkpoint;

void pw_php_free_checkpoint(pw_php *php) {
  checkpoint *self = php->checkpoint;
  php->checkpoint = NULL;
  php->checkpoint_block = NULL;
  if (!self) return;
  PW_RELEASE(self->ranges);
  PW_RELEASE(self->copies);
  PW_RELEASE(self->vectors);
  free(self);
}

void pw_php_plan_checkpoint(pw_php *php) {
  pw_php_free_checkpoint(php);
  if (!php->stack.prefix) return;
  php->checkpoint = pw_memory_new(1, sizeof *php->checkpoint);
  php->checkpoint->prefix = *php->stack.prefix;
}

size_t pw_php_arm_checkpoint(pw_php *php, const char *frozen) {
  checkpoint *self = php->checkpoint;
  if (!self) return 0;
  self->is_saved &= self->is_intact;
  self->is_intact = false;
  php->checkpoint_block = self->prefix.block;
  return self->is_saved ? (size_t)(self->after.values - frozen) : 0;
}

static position position_of(const pw_php *php) {
  uint64_t frames = 0;
  for (const pw_php_frame *frame = php->frame; frame; frame = frame->caller)
    frames = pw_php_key(frame, pw_php_key(frame->activation, pw_php_key(frame->arguments, frames)));
  return (position){pw_php_effort(php),
                    php->world->clock.next_id,
                    php->memory.values.next,
                    php->memory.state.next,
                    frames,
                    php->joins.count,
                    php->undo_log.count};
}

/* ---- Saving ---- */

static void append(bytes *all, const void *start, size_t size) {
  PW_RESERVE(*all, all->count + size);
  if (size) memcpy(all->items + all->count, start, size);
  all->count += size;
}

static void save_range(checkpoint *self, void *start, size_t size) {
  PW_PUSH(self->ranges, (range){start, size});
  append(&self->copies, start, size);
}

#define SAVE(self, place) save_range(self, &(place), sizeof(place))
#define SAVE_VECTOR(self, vector)                                                                  \
  (append(&(self)->vectors, &(vector).count, sizeof(vector).count),                                \
   append(&(self)->vectors, (vector).items, (vector).count * sizeof *(vector).items))

static bool is_recursive(const pw_php_frame *frame) {
  const pw_php_frame *outer = frame->caller;
  while (outer && !(outer->locals && outer->function == frame->function)) outer = outer->caller;
  return frame->locals && outer;
}

/* Generators, recursions, fixpoints and the like keep state in C's variables, which the prefix may
 * have changed. */
static bool can_save(const pw_php *php) {
  for (const pw_php_frame *frame = php->frame; frame; frame = frame->caller)
    if (frame->consumer || is_recursive(frame)) return false;
  return pw_php_alive(php) && !php->limits.is_cut && !php->world->route.has_dispatched &&
         !php->nesting.fixpoints && !php->memo.began && !php->stack.loading.count &&
         !php->stack.compiler_start && !php->memory.scratch.count && !php->joins.merged.count;
}

/* Values from before the prefix include the tables of running frames, which it may have filled. */
static void save(pw_php *php, checkpoint *self, position before) {
  self->ranges.count = self->copies.count = self->vectors.count = 0;
  self->is_saved = self->is_intact = true;
  self->before = before;
  self->after = position_of(php);
  save_range(self, php->memory.frozen, (size_t)(before.values - php->memory.frozen));
  save_range(self, php->stack.locals,
             (size_t)(php->stack.locals_top - php->stack.locals) * sizeof *php->stack.locals);
  for (pw_php_frame *frame = php->frame; frame; frame = frame->caller) SAVE(self, *frame);
  SAVE(self, php->stack.missed_path);
  SAVE(self, php->memo.forbidden_at);
  SAVE(self, php->limits.next_poll);
  SAVE(self, php->line);
  SAVE(self, php->operand_line);
  SAVE_VECTOR(self, php->undo_log);
  SAVE_VECTOR(self, php->weak_log);
  for (pw_php_join_point *join = php->joins.items; join < php->joins.items + php->joins.count;
       join++) {
    save_range(self, join, offsetof(pw_php_join_point, arrivals));
    SAVE_VECTOR(self, join->arrivals);
    SAVE_VECTOR(self, join->writes);
  }
  save_range(self, php->memory.state.start,
             (size_t)(php->memory.state.next - php->memory.state.start));
}

/* ---- Restoring ---- */

static void take(const char **at, void *into, size_t size) {
  if (size) memcpy(into, *at, size);
  *at += size;
}

#define RESTORE_VECTOR(at, vector)                                                                 \
  do {                                                                                             \
    size_t saved_count;                                                                            \
    take(at, &saved_count, sizeof saved_count);                                                    \
    PW_RESERVE(vector, saved_count);                                                               \
    take(at, (vector).items, saved_count * sizeof *(vector).items);                                \
    (vector).count = saved_count;                                                                  \
  } while (0)

static void extend(pw_php_region *region, const char *end) {
  region->limit = NULL;
  pw_php_region_take(region, (size_t)(end - region->next));
}

static void restore(pw_php *php, checkpoint *self) {
  self->is_intact = true;
  extend(&php->memory.values, self->after.values);
  extend(&php->memory.state, self->after.state);
  const char *at = self->copies.items;
  for (size_t i = 0; i < self->ranges.count; i++)
    take(&at, self->ranges.items[i].start, self->ranges.items[i].size);
  at = self->vectors.items;
  RESTORE_VECTOR(&at, php->undo_log);
  RESTORE_VECTOR(&at, php->weak_log);
  for (uint32_t i = 0; i < php->joins.count; i++) {
    RESTORE_VECTOR(&at, php->joins.items[i].arrivals);
    RESTORE_VECTOR(&at, php->joins.items[i].writes);
  }
}

uint32_t pw_php_pass_checkpoint(pw_php *php, void (*execute)(pw_php *, const pw_php_ast *)) {
  checkpoint *self = php->checkpoint;
  const pw_php_prefix *prefix = &self->prefix;
  position before = position_of(php);
  if (php->stack.depth != prefix->depth ||
      (self->is_saved && memcmp(&before, &self->before, sizeof before) != 0))
    return 0;
  uint32_t next = self->is_saved ? prefix->length : 0;
  if (self->is_saved) {
    restore(php, self);
  } else {
    while (next < prefix->length && pw_php_alive(php))
      execute(php, prefix->block->children[next++]);
    if (2 * (pw_php_effort(php) - before.effort) < prefix->effort || !can_save(php)) return next;
    save(php, self, before);
  }
  php->checkpoint_block = NULL;
  php->memory.frozen = php->memory.values.next;
  return next;
}
