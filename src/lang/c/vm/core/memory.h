/* The layout of a program's memory: objects with bounds and lifetimes, as in KLEE, whose bytes are
 * each concrete or part of a term. The operations on it are in vm/memory.
 *
 * A pointer to a pw_c_object lasts until the next object is made. */
#ifndef PW_LANG_C_VM_CORE_MEMORY_H
#define PW_LANG_C_VM_CORE_MEMORY_H

#include "lang/c/vm/core/slot.h"

#include <assert.h>

typedef struct pw_c_object {
  uint8_t *bytes;
  /* NULL until a term is stored. Then a tag for each byte: 0 if it is concrete, 1 + i if it is
   * byte i of a term, or PW_C_UNREAD. The terms follow the tags, one for each byte. */
  uint8_t *tags;
  /* Shadow memory, with a 1 for each bit that has been written. NULL stands for all ones. */
  uint8_t *written;
  uint32_t start;    /* the low half of a pointer to its first byte */
  uint32_t readable; /* how many of its first bytes need no check and no look at the update list */
  uint32_t writable; /* the same, or 0 if the next write needs pw_c_prepare_write */
  uint32_t size;     /* of `bytes`; 0 once it is dead */
  /* If its size depends on the inputs, that size in 64 bits. `bytes` then grows as it is used. */
  pw_term symbolic_size;
  union {
    uint32_t version;   /* not 0 while tables made from its content are valid */
    uint32_t next_dead; /* in the quarantine */
  };
  uint32_t born, died;    /* the places where it was made and where it ended */
  uint8_t kind;           /* a pw_c_object_kind */
  uint8_t input;          /* the declared input that it holds, if any byte is PW_C_UNREAD */
  bool grows_written : 1; /* the part that `bytes` has not grown to counts as written */
  bool can_leak : 1;      /* a heap block that the program has asked for itself */
  bool dead : 1, is_out_of_scope : 1, has_updates : 1;
  uint8_t family : 3; /* of a heap block: a pw_c_heap_family */
} pw_c_object;

/* Derives `readable` from the object's state, and sends the next write down the general path. */
static inline void pw_c_restore_limits(pw_c_object *object) {
  bool is_plain = !object->symbolic_size && !object->has_updates && !object->is_out_of_scope;
  object->readable = is_plain ? object->size : 0;
  object->writable = 0;
}

/* Before the object's start, this is larger than any object. */
static inline uint32_t pw_c_offset_of(const pw_c_object *object, uint64_t pointer) {
  return (uint32_t)pointer - object->start;
}

/* The object that a pointer is in, or a little outside. */
static inline uint32_t pw_c_nearest_object(uint64_t pointer) {
  return (uint32_t)((pointer + (1U << 31)) >> 32);
}

/* Its size, which may be a term. */
static inline pw_c_slot pw_c_object_size(const pw_c_object *object) {
  return (pw_c_slot){.bits = object->size, .term = object->symbolic_size};
}

/* The tag of a byte of an input whose variable has not been needed yet. */
enum { PW_C_UNREAD = 0xff };

static inline size_t pw_c_tags_size(const pw_c_object *object) {
  return ((size_t)object->size + sizeof(pw_term) - 1) / sizeof(pw_term) * sizeof(pw_term);
}

static inline pw_term *pw_c_terms_of(const pw_c_object *object) {
  assert(object->tags);
  return (pw_term *)(object->tags + pw_c_tags_size(object));
}

static inline size_t pw_c_tags_and_terms_size(const pw_c_object *object) {
  return pw_c_tags_size(object) + object->size * sizeof(pw_term);
}

/* Where an access of `size` bytes falls. If `index` is a term, it falls on one of `count` cells,
 * `stride` apart from `offset` on, and the first of them is where `index` equals `first`. */
typedef struct pw_c_access {
  uint32_t object, offset;
  pw_term index;
  uint32_t stride, count;
  int64_t first;
  uint32_t size;
  bool is_signed; /* the index */
} pw_c_access;

/* A write that is not in its object's bytes yet: of the bit-vector `value`, or if `length` is set,
 * of that many copies of the byte `value`. */
typedef struct pw_c_update {
  pw_c_access access;
  pw_term value, length;
} pw_c_update;

enum { PW_C_BLOCK_UNIT = 16, PW_C_LARGEST_POOLED = 2048 };

/* Dead objects, oldest first. A number is reused only when many others have died since. */
typedef struct pw_c_quarantine {
  uint32_t first, last, count;
} pw_c_quarantine;

/* What a path has done to a global variable. */
typedef struct pw_c_changes {
  uint8_t *tags;    /* kept for the next path, all zero */
  uint8_t *written; /* likewise, all ones */
  uint32_t writes;
  bool whole; /* all of it is to be restored, so writes are no longer logged */
} pw_c_changes;

/* A range of an object's bytes. */
typedef struct pw_c_write {
  uint32_t object, offset, size;
} pw_c_write;

typedef struct pw_c_memory {
  PW_VECTOR(pw_c_object) objects; /* the program's globals, and then what the path has made */
  PW_VECTOR(uint32_t) locals;     /* those alive, oldest first */
  pw_c_quarantine dead_locals, dead_heap;
  uint64_t local_bytes, heap_bytes;
  uint32_t last_version;

  PW_VECTOR(pw_c_update) updates; /* oldest first */
  pw_c_changes *changes;          /* by global */
  PW_VECTOR(pw_c_write) writes;   /* the undo log of global variables */

  pw_arena arena; /* small blocks; the rest come from the system */
  void *free_blocks[PW_C_LARGEST_POOLED / PW_C_BLOCK_UNIT + 1];
  size_t large_blocks;
  bool any_free_blocks;
} pw_c_memory;

static inline pw_c_object *pw_c_object_at(const pw_c_memory *memory, const pw_c_access *access) {
  assert(access->object < memory->objects.count);
  return &memory->objects.items[access->object];
}

#endif
