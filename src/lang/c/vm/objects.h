/* The program's memory: objects with bounds and lifetimes, and the terms stored in them.
 *
 * Functions that return bool give false once the path has ended. A pointer to a pw_c_object lasts
 * until the next object is made. */
#ifndef PW_LANG_C_VM_OBJECTS_H
#define PW_LANG_C_VM_OBJECTS_H

#include "lang/c/lower/program.h"

struct pw_c_slot;

typedef struct pw_c_object {
  uint8_t *bytes;
  /* NULL until a term is stored. Then a mark for each byte: 0 if it is concrete, 1 + i if it is
   * byte i of a term, or PW_C_UNREAD. The terms follow the marks, one for each byte. */
  uint8_t *marks;
  uint32_t size;     /* 0 once it is dead */
  uint32_t writable; /* its size, or 0 if the next write needs pw_c_prepare_write */
  union {
    uint32_t version;   /* not 0 while tables made from its content are valid */
    uint32_t next_dead; /* in the quarantine */
  };
  uint32_t born, died; /* places */
  uint8_t kind;        /* a pw_c_object_kind */
  uint8_t input;       /* the declared input that it holds, if any byte is PW_C_UNREAD */
  bool dead;
} pw_c_object;

/* A byte of an input whose variable has not been needed yet. */
enum { PW_C_UNREAD = 0xff };
enum { PW_C_BLOCK_UNIT = 16, PW_C_LARGEST_POOLED = 2048 };

/* Dead objects, oldest first. A number is reused only when many others have died since. */
typedef struct pw_c_quarantine {
  uint32_t first, last, count;
} pw_c_quarantine;

/* What a path has done to a global variable. */
typedef struct pw_c_changes {
  uint8_t *marks; /* kept for the next path, all zero */
  uint32_t writes;
  bool whole; /* all of it is to be restored, so writes are no longer logged */
} pw_c_changes;

typedef struct pw_c_write {
  uint32_t object, offset, size;
} pw_c_write;

typedef struct pw_c_memory {
  PW_VECTOR(pw_c_object) objects; /* the program's globals, and then what the path has made */
  PW_VECTOR(uint32_t) locals;     /* those alive, oldest first */
  pw_c_quarantine dead_locals, dead_heap;
  uint64_t local_bytes, heap_bytes;
  uint32_t last_version;

  pw_c_changes *changes;
  PW_VECTOR(pw_c_write) writes;

  pw_arena arena; /* small blocks; the rest come from the system */
  void *free_blocks[PW_C_LARGEST_POOLED / PW_C_BLOCK_UNIT + 1];
  size_t large_blocks;
  bool any_free_blocks;
} pw_c_memory;

/* ---- objects.c ---- */

void pw_c_memory_open(pw_c_memory *memory, const pw_c_program *program);
void pw_c_memory_close(pw_c_memory *memory, const pw_c_program *program);
/* Undoes all that a path has done. */
void pw_c_memory_reset(pw_c_memory *memory, const pw_c_program *program);
/* A zeroed PW_C_HEAP or PW_C_LOCAL object; or 0, and the path has ended. */
uint32_t pw_c_new_object(pw_machine *machine, pw_c_object_kind kind, uint64_t size);
void pw_c_kill_object(pw_machine *machine, uint32_t number);
/* Ends the youngest locals until `count` are left. */
void pw_c_release_locals(pw_machine *machine, size_t count);
/* Comes before every write that `writable` does not cover. */
bool pw_c_prepare_write(pw_machine *machine, uint32_t number, uint32_t offset, uint32_t size);
bool pw_c_add_marks(pw_machine *machine, uint32_t number);

static inline size_t pw_c_marks_size(const pw_c_object *object) {
  return ((size_t)object->size + sizeof(pw_term) - 1) / sizeof(pw_term) * sizeof(pw_term);
}

/* ---- addresses.c ---- */

/* Where an access falls. If `index` is a term, it falls on one of `count` cells, `stride` apart
 * from `offset` on, and the first of them is where `index` equals `first`. */
typedef struct pw_c_spot {
  uint32_t object, offset;
  pw_term index;
  uint32_t stride, count;
  int64_t first;
} pw_c_spot;

/* base + displacement + index * scale. `index` may be NULL. */
typedef struct pw_c_address {
  const struct pw_c_slot *base, *index;
  int64_t displacement;
  uint32_t scale;
} pw_c_address;

/* The object that a pointer is in, or a little outside. */
static inline uint32_t pw_c_nearest_object(uint64_t pointer) {
  return (uint32_t)((pointer + (1U << 31)) >> 32);
}

/* Checks an access of `size` bytes. `verb` is "read" or "write", for the message of a fault. */
bool pw_c_resolve(pw_machine *machine, const pw_c_address *address, uint64_t size, const char *verb,
                  pw_c_spot *spot);
/* Concretizes the spot's index, if it has one. */
bool pw_c_pin(pw_machine *machine, pw_c_spot *spot);
/* Both of those, for a plain pointer. */
bool pw_c_reach(pw_machine *machine, const struct pw_c_slot *pointer, uint64_t size,
                const char *verb, pw_c_spot *spot);
/* Such as "a heap block allocated at a.c:3 and freed at a.c:5". */
void pw_c_describe_object(const pw_machine *machine, uint32_t number, char *text, size_t size);

/* ---- contents.c: spots are pinned and in bounds ---- */

void pw_c_read(pw_machine *machine, const pw_c_spot *spot, pw_sort sort, struct pw_c_slot *value);
bool pw_c_write_value(pw_machine *machine, const pw_c_spot *spot, pw_sort sort,
                      const struct pw_c_slot *value);
bool pw_c_write_bytes(pw_machine *machine, const pw_c_spot *spot, const void *bytes, uint32_t size);
bool pw_c_copy(pw_machine *machine, const pw_c_spot *to, const pw_c_spot *from, uint32_t size);
bool pw_c_fill(pw_machine *machine, const pw_c_spot *spot, const struct pw_c_slot *byte,
               uint32_t size);
bool pw_c_any_marked(const pw_c_object *object, uint32_t offset, uint32_t size);
void pw_c_keep_stored_terms(pw_machine *machine);

/* ---- tables.c ---- */

/* Reads a spot with an index as a lookup in a table. False only if its cells do not make one. */
bool pw_c_look_up(pw_machine *machine, const pw_c_spot *spot, pw_sort sort,
                  struct pw_c_slot *value);

#endif
