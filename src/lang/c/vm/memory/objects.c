#include "lang/c/vm/memory/objects.h"

#include "base/tunables.h"
#include "lang/c/abi/limits.h"
#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/meter.h"
#include "lang/c/vm/core/places.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
  /* How many must die after an object before a stale pointer to it can go unnoticed. */
  HEAP_QUARANTINE = 1 << 20,
  LOCAL_QUARANTINE = 256,

  LARGEST_WITH_TERMS = 256 << 20
};

/* A search for faults allows locals only what a real process is usually given. */
static uint64_t limit_of(const pw_c_machine *machine, bool local) {
  return !local                              ? PW_C_MAX_HEAP
         : machine->path->wants.finds_faults ? PW_C_USUAL_STACK
                                             : PW_C_MAX_STACK;
}

static size_t size_class(size_t size) { return size ? (size - 1) / PW_C_BLOCK_UNIT + 1 : 1; }

void *pw_c_new_block(pw_c_memory *memory, size_t size) {
  if (size > PW_C_LARGEST_POOLED) {
    memory->large_blocks++;
    return pw_memory_new(size, 1);
  }
  void **list = &memory->free_blocks[size_class(size)];
  void *block = *list;
  if (!block) return pw_arena_new(&memory->arena, size_class(size), PW_C_BLOCK_UNIT);
  *list = *(void **)block;
  return memset(block, 0, size);
}

static void free_block(pw_c_memory *memory, void *block, size_t size) {
  if (size > PW_C_LARGEST_POOLED) {
    memory->large_blocks--;
    free(block);
    return;
  }
  *(void **)block = memory->free_blocks[size_class(size)];
  memory->free_blocks[size_class(size)] = block;
  memory->any_free_blocks = true;
}

static void free_blocks_of(pw_c_memory *memory, const pw_c_object *object) {
  free_block(memory, object->bytes, object->size);
  if (object->tags) free_block(memory, object->tags, pw_c_tags_and_terms_size(object));
  if (object->written) free_block(memory, object->written, object->size);
}

void pw_c_discard_updates(pw_c_memory *memory, uint32_t number) {
  size_t kept = 0;
  for (size_t i = 0; i < memory->updates.count; i++)
    if (memory->updates.items[i].access.object != number)
      memory->updates.items[kept++] = memory->updates.items[i];
  memory->updates.count = kept;
  pw_c_object *object = &memory->objects.items[number];
  object->has_updates = false;
  pw_c_restore_limits(object);
}

void pw_c_memory_open(pw_c_memory *memory, const pw_c_program *program) {
  memory->changes = pw_memory_new(program->globals.count, sizeof *memory->changes);
  for (size_t i = 0; i < program->globals.count; i++) {
    const pw_c_global *global = &program->globals.items[i];
    pw_c_object object = {.readable = global->size, .size = global->size, .kind = global->kind};
    if (global->size) object.bytes = pw_memory_new(global->size, 1);
    if (global->size && global->bytes) memcpy(object.bytes, global->bytes, global->size);
    PW_PUSH(memory->objects, object);
  }
}

void pw_c_memory_close(pw_c_memory *memory, const pw_c_program *program) {
  pw_c_memory_reset(memory, program);
  for (size_t i = 0; i < program->globals.count; i++) {
    free(memory->objects.items[i].bytes);
    free(memory->changes[i].tags);
    free(memory->changes[i].written);
  }
  free(memory->changes);
  PW_RELEASE(memory->objects);
  PW_RELEASE(memory->locals);
  PW_RELEASE(memory->writes);
  PW_RELEASE(memory->updates);
  pw_arena_free(&memory->arena);
}

static void undo(pw_c_memory *memory, const pw_c_program *program, pw_c_write write) {
  pw_c_object *object = &memory->objects.items[write.object];
  pw_c_changes *changes = &memory->changes[write.object];
  const uint8_t *initial = program->globals.items[write.object].bytes;
  if (initial)
    memcpy(object->bytes + write.offset, initial + write.offset, write.size);
  else
    memset(object->bytes + write.offset, 0, write.size);
  if (changes->tags) memset(changes->tags + write.offset, 0, write.size);
  if (changes->written) memset(changes->written + write.offset, UINT8_MAX, write.size);
  *changes = (pw_c_changes){.tags = changes->tags, .written = changes->written};
  object->tags = object->written = NULL;
  object->writable = object->version = 0;
}

void pw_c_memory_reset(pw_c_memory *memory, const pw_c_program *program) {
  assert(pw_c_memory_is_consistent(memory, program));
  while (memory->updates.count)
    pw_c_discard_updates(memory, PW_LAST(memory->updates).access.object);
  while (memory->writes.count) undo(memory, program, PW_POP(memory->writes));
  for (size_t i = program->globals.count; memory->large_blocks; i++)
    if (!memory->objects.items[i].dead) free_blocks_of(memory, &memory->objects.items[i]);
  memory->objects.count = program->globals.count;
  memory->locals.count = 0;
  memory->dead_locals = memory->dead_heap = (pw_c_quarantine){0};
  memory->local_bytes = memory->heap_bytes = 0;
  if (memory->any_free_blocks) memset((void *)memory->free_blocks, 0, sizeof memory->free_blocks);
  memory->any_free_blocks = false;
  pw_arena_reset(&memory->arena);
}

static uint32_t take_number(pw_c_memory *memory, pw_c_quarantine *dead, uint32_t least) {
  if (dead->count <= least) {
    PW_RESERVE(memory->objects, memory->objects.count + 1);
    return (uint32_t)memory->objects.count++;
  }
  uint32_t number = dead->first;
  assert(memory->objects.items[number].dead);
  dead->first = memory->objects.items[number].next_dead;
  dead->count--;
  return number;
}

/* Even an empty object takes some room, or a loop could make them without end. */
static uint64_t footprint(uint64_t size) { return size + PW_C_BLOCK_UNIT; }

static bool is_consistent(const pw_c_object *object) {
  if (object->dead)
    return !object->bytes && !object->size && !object->readable && !object->writable;
  if (object->readable && (object->has_updates || object->is_out_of_scope)) return false;
  return object->writable <= object->readable && object->readable <= object->size;
}

bool pw_c_memory_is_consistent(const pw_c_memory *memory, const pw_c_program *program) {
  uint64_t local_bytes = 0, heap_bytes = 0;
  size_t locals = 0, dead = 0;
  for (size_t i = program->globals.count; i < memory->objects.count; i++) {
    const pw_c_object *object = &memory->objects.items[i];
    if (!is_consistent(object)) return false;
    dead += object->dead;
    if (object->dead) continue;
    locals += object->kind == PW_C_LOCAL;
    *(object->kind == PW_C_LOCAL ? &local_bytes : &heap_bytes) += footprint(object->size);
  }
  for (size_t i = 0; i < memory->updates.count; i++)
    if (!memory->objects.items[memory->updates.items[i].access.object].has_updates) return false;
  for (size_t i = 0; i < memory->writes.count; i++) {
    const pw_c_object *object = &memory->objects.items[memory->writes.items[i].object];
    if (object->kind != PW_C_VARIABLE || !is_consistent(object)) return false;
  }
  return local_bytes == memory->local_bytes && heap_bytes == memory->heap_bytes &&
         locals == memory->locals.count &&
         dead == memory->dead_locals.count + memory->dead_heap.count;
}

static bool take_room(pw_c_machine *machine, bool local, uint64_t size) {
  uint64_t *used = local ? &machine->memory.local_bytes : &machine->memory.heap_bytes;
  uint64_t limit = limit_of(machine, local);
  uint64_t of_others = local ? machine->progress.beneath.local_bytes : 0;
  if (size <= limit && *used + footprint(size) <= limit + of_others) {
    if (size > PW_C_LARGEST_POOLED && !pw_path_has_room(machine->path, size)) return false;
    *used += footprint(size);
    return true;
  }
  pw_path_end(machine->path, local ? PW_END_STACK_OVERFLOW : PW_END_MEMORY,
              "allocating %" PRIu64 " bytes takes the %s past %" PRIu64 " MiB", size,
              local ? "stack" : "heap", limit >> 20);
  return false;
}

uint32_t pw_c_new_object(pw_c_machine *machine, pw_c_object_kind kind, uint64_t size) {
  _Static_assert((int)PW_C_MAX_HEAP <= (int)PW_C_MAX_OBJECT, "offsets must stay far from 2^31");
  assert(kind == PW_C_HEAP || kind == PW_C_LOCAL);
  pw_c_memory *memory = &machine->memory;
  bool local = kind == PW_C_LOCAL;
  if (!take_room(machine, local, size)) return 0;
  uint32_t number = local ? take_number(memory, &memory->dead_locals, LOCAL_QUARANTINE)
                          : take_number(memory, &memory->dead_heap, HEAP_QUARANTINE);
  memory->objects.items[number] = (pw_c_object){.bytes = pw_c_new_block(memory, size),
                                                .size = (uint32_t)size,
                                                .start = local ? 0 : PW_C_MALLOC_ALIGNMENT,
                                                .readable = (uint32_t)size,
                                                .writable = (uint32_t)size,
                                                .born = pw_c_user_place(machine),
                                                .kind = kind};
  if (local) PW_PUSH(memory->locals, number);
  pw_c_charge_overhead(machine, size);
  return number;
}

uint32_t pw_c_new_object_of_size(pw_c_machine *machine, pw_c_object_kind kind,
                                 const pw_c_slot *size) {
  uint64_t fixed;
  if (!size->term || !machine->path->wants.keeps_symbolic || machine->progress.has_single_input)
    return pw_c_concretize_number(machine, size, &fixed) ? pw_c_new_object(machine, kind, fixed)
                                                         : 0;
  bool local = kind == PW_C_LOCAL;
  pw_c_slot limit[2] = {{.bits = (int64_t)limit_of(machine, local)}};
  pw_term symbolic_size = machine->roots[0] = pw_c_term_of(machine, size, 64);
  if (!pw_c_decide(machine, PW_C_AT_DECISION, pw_c_relate(machine, PW_C_LESS, 64, size, limit)))
    pw_path_end(machine->path, local ? PW_END_STACK_OVERFLOW : PW_END_MEMORY,
                "allocating %" PRId64 " MiB or more on the %s", limit->bits >> 20,
                local ? "stack" : "heap");
  uint32_t number = pw_c_running(machine) ? pw_c_new_object(machine, kind, 0) : 0;
  if (number) machine->memory.objects.items[number].symbolic_size = symbolic_size;
  return number;
}

bool pw_c_grow_object(pw_c_machine *machine, uint32_t number, uint32_t size) {
  pw_c_memory *memory = &machine->memory;
  pw_c_object *object = &memory->objects.items[number], old = *object;
  assert(old.symbolic_size && !old.dead);
  if (size <= old.size) return true;
  /* A round size has no cell that is only partly there. */
  size = (PW_MAX(size, PW_MIN(2 * old.size, (uint32_t)PW_C_MAX_HEAP / 2)) + PW_C_BLOCK_UNIT - 1) /
         PW_C_BLOCK_UNIT * PW_C_BLOCK_UNIT;
  if (!take_room(machine, old.kind == PW_C_LOCAL, size - old.size)) return false;
  *(old.kind == PW_C_LOCAL ? &memory->local_bytes : &memory->heap_bytes) -= footprint(0);
  object->bytes = memcpy(pw_c_new_block(memory, size), old.bytes, old.size);
  if (old.written) {
    object->written = memcpy(pw_c_new_block(memory, size), old.written, old.size);
    if (old.grows_written) memset(object->written + old.size, UINT8_MAX, size - old.size);
  }
  object->size = size;
  object->version = 0;
  object->tags = NULL;
  if (old.tags && pw_c_add_tags(machine, number)) {
    memcpy(object->tags, old.tags, old.size);
    memcpy(object->tags + pw_c_tags_size(object), old.tags + pw_c_tags_size(&old),
           old.size * sizeof(pw_term));
  }
  free_blocks_of(memory, &old);
  pw_c_charge_overhead(machine, size);
  return pw_c_running(machine);
}

void pw_c_kill_object(pw_c_machine *machine, uint32_t number) {
  pw_c_memory *memory = &machine->memory;
  pw_c_object *object = &memory->objects.items[number];
  bool local = object->kind == PW_C_LOCAL;
  assert(!object->dead && (local || object->kind == PW_C_HEAP));
  *(local ? &memory->local_bytes : &memory->heap_bytes) -= footprint(object->size);
  if (object->has_updates) pw_c_discard_updates(memory, number);
  free_blocks_of(memory, object);
  *object = (pw_c_object){.start = object->start,
                          .born = object->born,
                          .died = object->died,
                          .kind = object->kind,
                          .dead = true};
  if (!local) object->died = pw_c_user_place(machine);
  pw_c_quarantine *dead = local ? &memory->dead_locals : &memory->dead_heap;
  *(dead->count++ ? &memory->objects.items[dead->last].next_dead : &dead->first) = number;
  dead->last = number;
}

void pw_c_release_locals(pw_c_machine *machine, size_t count) {
  while (machine->memory.locals.count > count)
    pw_c_kill_object(machine, PW_POP(machine->memory.locals));
}

bool pw_c_check_writable(pw_c_machine *machine, uint32_t number) {
  if (machine->memory.objects.items[number].kind != PW_C_READ_ONLY) return true;
  pw_path_end(machine->path, PW_END_OUT_OF_BOUNDS, "write to read-only memory");
  return false;
}

bool pw_c_prepare_write(pw_c_machine *machine, uint32_t number, uint32_t offset, uint32_t size) {
  pw_c_memory *memory = &machine->memory;
  pw_c_object *object = &memory->objects.items[number];
  if (!pw_c_check_writable(machine, number)) return false;
  object->version = 0;
  if (object->kind == PW_C_VARIABLE && !memory->changes[number].whole) {
    pw_c_changes *changes = &memory->changes[number];
    changes->writes += 1 + size / PW_TUNED(c_undo_bytes);
    changes->whole = changes->writes > object->size / PW_TUNED(c_undo_bytes);
    PW_PUSH(memory->writes, changes->whole ? (pw_c_write){number, 0, object->size}
                                           : (pw_c_write){number, offset, size});
    if (!changes->whole) return true;
  }
  object->writable = object->readable;
  return true;
}

bool pw_c_add_tags(pw_c_machine *machine, uint32_t number) {
  pw_c_memory *memory = &machine->memory;
  pw_c_object *object = &memory->objects.items[number];
  if (object->tags) return true;
  if (object->size > LARGEST_WITH_TERMS) {
    pw_path_end(machine->path, PW_END_MEMORY, "an input reaches an object of more than %d MiB",
                LARGEST_WITH_TERMS >> 20);
    return false;
  }
  if (object->size > PW_C_LARGEST_POOLED &&
      !pw_path_has_room(machine->path, pw_c_tags_and_terms_size(object)))
    return false;
  if (object->kind == PW_C_VARIABLE) {
    pw_c_changes *changes = &memory->changes[number];
    if (!changes->tags) changes->tags = pw_memory_new(pw_c_tags_and_terms_size(object), 1);
    object->tags = changes->tags;
  } else {
    object->tags = pw_c_new_block(memory, pw_c_tags_and_terms_size(object));
  }
  return true;
}

void pw_c_make_unwritten(pw_c_machine *machine, uint32_t number) {
  pw_c_object *object = &machine->memory.objects.items[number];
  assert(!object->dead && (object->kind == PW_C_HEAP || object->kind == PW_C_LOCAL));
  if (object->written)
    memset(object->written, 0, object->size);
  else
    object->written = pw_c_new_block(&machine->memory, object->size);
  object->grows_written = false;
  pw_c_charge_overhead(machine, object->size);
}

void pw_c_add_written(pw_c_machine *machine, uint32_t number) {
  pw_c_memory *memory = &machine->memory;
  pw_c_object *object = &memory->objects.items[number];
  if (object->written) return;
  if (object->kind != PW_C_VARIABLE) {
    object->grows_written = true;
    object->written = memset(pw_c_new_block(memory, object->size), UINT8_MAX, object->size);
    pw_c_charge_overhead(machine, object->size);
    return;
  }
  pw_c_changes *changes = &memory->changes[number];
  if (!changes->written)
    changes->written = memset(pw_memory_new(object->size, 1), UINT8_MAX, object->size);
  object->written = changes->written;
}

void pw_c_drop_written(pw_c_memory *memory, pw_c_object *object) {
  if (object->kind == PW_C_VARIABLE || !object->written) return;
  free_block(memory, object->written, object->size);
  object->written = NULL;
}

static int add_place(const pw_c_machine *machine, char *text, size_t size, const char *event,
                     uint32_t number) {
  pw_place place = machine->program->places.items[number];
  return place.file ? snprintf(text, size, " %s at %s:%u", event, place.file, place.line) : 0;
}

void pw_c_describe_object(const pw_c_machine *machine, uint32_t number, char *text, size_t size) {
  const pw_c_object *object = &machine->memory.objects.items[number];
  if (number < machine->program->globals.count) {
    const char *name = machine->program->globals.items[number].name;
    (void)snprintf(text, size, "%s", name[0] && name[0] != '.' ? name : "a constant");
    return;
  }
  bool local = object->kind == PW_C_LOCAL;
  size_t used = (size_t)snprintf(text, size, "%s", local ? "a local" : "a heap block");
  if (machine->path->wants.finds_faults) return;
  if (used < size)
    used += (size_t)add_place(machine, text + used, size - used, local ? "made" : "allocated",
                              object->born);
  if (used < size && !local)
    add_place(machine, text + used, size - used, "and freed", object->died);
}
