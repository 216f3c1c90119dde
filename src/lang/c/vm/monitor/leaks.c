#include "lang/c/vm/monitor/leaks.h"

#include "base/tunables.h"
#include "lang/c/vm/core/case_split.h"
#include "lang/c/vm/core/detail.h"
#include "lang/c/vm/core/places.h"
#include "lang/c/vm/memory/contents.h"
#include "lang/c/vm/memory/updates.h"

typedef struct marker {
  pw_c_machine *machine;
  bool *is_reached; /* by object */
  PW_VECTOR(uint32_t) pending;
} marker;

static bool can_leak(const pw_c_machine *machine, uint32_t number) {
  return number < machine->memory.objects.count && machine->memory.objects.items[number].can_leak;
}

static void reach(marker *self, uint64_t pointer) {
  uint32_t number = pw_c_nearest_object(pointer);
  if (!can_leak(self->machine, number) || self->is_reached[number]) return;
  self->is_reached[number] = true;
  PW_PUSH(self->pending, number);
}

/* Whether a constant in the term points into a block. With `marks`, all such blocks are reached. */
static bool has_pointer(marker *self, pw_term term, bool marks, int *nodes) {
  const pw_terms *terms = self->machine->terms;
  pw_node node = pw_term_node(terms, term);
  uint64_t bits = pw_term_bits(terms, term);
  size_t count = node.op == PW_OP_CONSTANT && node.sort == 64;
  const uint64_t *cells =
      node.op == PW_OP_LOOKUP ? pw_term_cells(terms, node.words[1], &count) : &bits;
  bool found = false;
  for (size_t i = 0; i < count; i++) {
    found |= can_leak(self->machine, pw_c_nearest_object(cells[i]));
    if (marks) reach(self, cells[i]);
  }
  for (unsigned i = 0; i < pw_term_op_info(node.op)->arity && --*nodes > 0; i++)
    found |= has_pointer(self, node.words[i], marks, nodes);
  return found;
}

static void scan(marker *self, pw_c_write part) {
  pw_c_machine *machine = self->machine;
  const pw_c_object *object = &machine->memory.objects.items[part.object];
  pw_c_access word = {.object = part.object, .offset = part.offset & -(uint32_t)sizeof(uint64_t)};
  for (; word.offset < part.offset + part.size && word.offset + sizeof(uint64_t) <= object->size &&
         pw_c_running(machine);
       word.offset += sizeof(uint64_t)) {
    if (object->tags && object->tags[word.offset] == PW_C_UNREAD) continue;
    pw_c_slot value[2];
    pw_c_read(machine, &word, 64, value);
    if (value->term &&
        has_pointer(self, machine->roots[0] = value->term, false, &(int){PW_TUNED(c_leak_nodes)}))
      pw_c_choose_pointer(machine, value);
    if (value->term)
      has_pointer(self, value->term, true, &(int){PW_TUNED(c_leak_nodes)});
    else
      reach(self, (uint64_t)value->bits);
  }
}

static void scan_object(marker *self, uint32_t number) {
  scan(self, (pw_c_write){number, 0, self->machine->memory.objects.items[number].size});
}

static void scan_pending(marker *self) {
  while (self->pending.count) scan_object(self, PW_POP(self->pending));
}

static void mark_from_roots(marker *self) {
  const pw_c_memory *memory = &self->machine->memory;
  while (memory->updates.count)
    if (!pw_c_updates_flush(self->machine, memory->updates.items[0].access.object)) return;
  for (size_t i = 0; i < memory->writes.count; i++) scan(self, memory->writes.items[i]);
  for (uint32_t i = (uint32_t)self->machine->program->globals.count; i < memory->objects.count; i++)
    if (!memory->objects.items[i].can_leak) scan_object(self, i);
  scan_pending(self);
}

/* A block that only other leaked blocks point to is no fault of its own. Of a cycle, the oldest
 * stands for the rest. Afterwards just the blocks to report are unmarked. */
static void mark_from_leaks(marker *self) {
  const pw_c_machine *machine = self->machine;
  for (uint32_t i = (uint32_t)machine->program->globals.count; i < machine->memory.objects.count;
       i++) {
    if (!can_leak(machine, i) || self->is_reached[i]) continue;
    reach(self, (uint64_t)pw_c_pointer_to(i));
    scan_pending(self);
    self->is_reached[i] = false;
  }
}

/* Each line that has leaked is a path, so that none hides another. */
static uint32_t choose_leak(const marker *self) {
  pw_c_machine *machine = self->machine;
  PW_VECTOR(uint32_t) blocks = {0};
  pw_map lines = {0};
  for (uint32_t i = (uint32_t)machine->program->globals.count; i < machine->memory.objects.count;
       i++)
    if (can_leak(machine, i) && !self->is_reached[i] &&
        !(*pw_map_at(&lines, machine->memory.objects.items[i].born))++)
      PW_PUSH(blocks, i);
  uint32_t choice =
      pw_path_choose(machine->path, pw_c_site(machine, PW_C_AT_DECISION), (uint32_t)blocks.count);
  uint32_t block = blocks.count ? blocks.items[choice] : 0;
  PW_RELEASE(blocks);
  pw_map_free(&lines);
  return block;
}

void pw_c_find_leak(pw_c_machine *machine) {
  uint32_t first = (uint32_t)machine->program->globals.count;
  while (first < machine->memory.objects.count && !can_leak(machine, first)) first++;
  if (first == machine->memory.objects.count) return;
  machine->path->outcome.end = PW_END_NONE;
  marker self = {machine, pw_memory_new(machine->memory.objects.count, sizeof(bool)), {0}};
  mark_from_roots(&self);
  mark_from_leaks(&self);
  uint32_t block = choose_leak(&self);
  free(self.is_reached);
  PW_RELEASE(self.pending);
  if (block && pw_c_running(machine)) {
    pw_c_detail_object(machine, block);
    machine->detail.kind = PW_C_LEAKED;
    pw_path_end(machine->path, PW_END_LEAK, "a heap block is never freed");
  }
  if (pw_c_running(machine)) machine->path->outcome.end = PW_END_RETURNED;
}
