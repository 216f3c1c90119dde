#include "lang/c/vm/memory/snapshot.h"

#include "lang/c/vm/memory/objects.h"

#include <assert.h>

typedef struct summary {
  size_t objects, locals, writes;
  pw_c_quarantine dead_locals, dead_heap;
  uint64_t local_bytes, heap_bytes;
} summary;

typedef struct saved_write {
  pw_c_write write;
  uint32_t count;
  bool is_whole, has_tags, has_written;
} saved_write;

size_t pw_c_memory_size(const pw_c_memory *memory, const pw_c_program *program) {
  size_t size = memory->local_bytes + memory->heap_bytes +
                (memory->objects.count - program->globals.count) * sizeof(pw_c_object);
  for (size_t i = 0; i < memory->writes.count; i++)
    size += sizeof(saved_write) + memory->writes.items[i].size;
  return size;
}

static uint8_t *terms_at(const pw_c_object *object, uint32_t offset) {
  return object->tags + pw_c_tags_size(object) + offset * sizeof(pw_term);
}

static void save_write(const pw_c_memory *memory, pw_c_write write, pw_text *bytes) {
  const pw_c_object *object = &memory->objects.items[write.object];
  const pw_c_changes *changes = &memory->changes[write.object];
  saved_write saved = {write, changes->writes, changes->whole, object->tags != NULL,
                       object->written != NULL};
  pw_text_append(bytes, &saved, sizeof saved);
  pw_text_append(bytes, object->bytes + write.offset, write.size);
  if (object->written) pw_text_append(bytes, object->written + write.offset, write.size);
  if (!object->tags) return;
  pw_text_append(bytes, object->tags + write.offset, write.size);
  pw_text_append(bytes, terms_at(object, write.offset), write.size * sizeof(pw_term));
}

static pw_c_write restore_write(pw_c_memory *memory, const char **bytes) {
  saved_write saved;
  pw_c_unpack(bytes, &saved, sizeof saved);
  pw_c_write write = saved.write;
  pw_c_object *object = &memory->objects.items[write.object];
  pw_c_changes *changes = &memory->changes[write.object];
  changes->writes = saved.count;
  changes->whole = saved.is_whole;
  object->version = 0;
  pw_c_unpack(bytes, object->bytes + write.offset, write.size);
  if (saved.has_written) {
    object->written = changes->written;
    pw_c_unpack(bytes, object->written + write.offset, write.size);
  }
  if (!saved.has_tags) return write;
  object->tags = changes->tags;
  pw_c_unpack(bytes, object->tags + write.offset, write.size);
  pw_c_unpack(bytes, terms_at(object, write.offset), write.size * sizeof(pw_term));
  return write;
}

void pw_c_memory_save(const pw_c_memory *memory, const pw_c_program *program, pw_text *bytes) {
  assert(!memory->updates.count);
  summary all = {memory->objects.count, memory->locals.count, memory->writes.count,
                 memory->dead_locals,   memory->dead_heap,    memory->local_bytes,
                 memory->heap_bytes};
  const pw_c_object *first = memory->objects.items + program->globals.count;
  const pw_c_object *end = memory->objects.items + all.objects;
  pw_text_append(bytes, &all, sizeof all);
  pw_text_append(bytes, memory->locals.items, all.locals * sizeof *memory->locals.items);
  pw_text_append(bytes, first, (size_t)(end - first) * sizeof *first);
  for (const pw_c_object *object = first; object < end; object++) {
    if (object->dead) continue;
    pw_text_append(bytes, object->bytes, object->size);
    if (object->written) pw_text_append(bytes, object->written, object->size);
    if (object->tags) pw_text_append(bytes, object->tags, pw_c_tags_and_terms_size(object));
  }
  for (size_t i = 0; i < all.writes; i++) save_write(memory, memory->writes.items[i], bytes);
}

static uint8_t *restore_block(pw_c_memory *memory, const char **bytes, size_t size) {
  uint8_t *block = pw_c_new_block(memory, size);
  pw_c_unpack(bytes, block, size);
  return block;
}

void pw_c_memory_restore(pw_c_memory *memory, const pw_c_program *program, const char **bytes) {
  summary all;
  pw_c_unpack(bytes, &all, sizeof all);
  assert(memory->objects.count == program->globals.count && !memory->writes.count);
  assert(all.objects <= memory->objects.capacity && all.locals <= memory->locals.capacity &&
         all.writes <= memory->writes.capacity);
  memory->objects.count = all.objects;
  memory->locals.count = all.locals;
  memory->writes.count = all.writes;
  memory->dead_locals = all.dead_locals;
  memory->dead_heap = all.dead_heap;
  memory->local_bytes = all.local_bytes;
  memory->heap_bytes = all.heap_bytes;
  pw_c_object *first = memory->objects.items + program->globals.count;
  pw_c_object *end = memory->objects.items + all.objects;
  pw_c_unpack(bytes, memory->locals.items, all.locals * sizeof *memory->locals.items);
  pw_c_unpack(bytes, first, (size_t)(end - first) * sizeof *first);
  for (pw_c_object *object = first; object < end; object++) {
    if (object->dead) continue;
    object->bytes = restore_block(memory, bytes, object->size);
    if (object->written) object->written = restore_block(memory, bytes, object->size);
    if (object->tags) object->tags = restore_block(memory, bytes, pw_c_tags_and_terms_size(object));
  }
  for (size_t i = 0; i < all.writes; i++) memory->writes.items[i] = restore_write(memory, bytes);
}
