/* The program's memory: objects with bounds and lifetimes, and the terms stored in them.
 *
 * Functions that return bool give false once the path has ended. A pointer to a pw_c_object lasts
 * until the next object is made. */
#ifndef PW_LANG_C_VM_MEMORY_OBJECTS_H
#define PW_LANG_C_VM_MEMORY_OBJECTS_H

#include "base/text.h"
#include "lang/c/abi/protocol.h"
#include "lang/c/bytecode/program.h"

#include <string.h>

struct pw_c_slot;

typedef struct pw_c_object {
  uint8_t *bytes;
  /* NULL until a term is stored. Then a tag for each byte: 0 if it is concrete, 1 + i if it is
   * byte i of a term, or PW_C_UNREAD. The terms follow the tags, one for each byte. */
  uint8_t *tags;
  /* NULL if all of it has been written. Otherwise a bit for each of its bits, set if that has. */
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
  uint32_t born, died; /* places */
  uint8_t kind;        /* a pw_c_object_kind */
  uint8_t input;       /* the declared input that it holds, if any byte is PW_C_UNREAD */
  bool
      grows_written : 1; /* with a symbolic size: what `bytes` has not grown to counts as written */
  bool can_leak : 1;     /* a heap block that the program has asked for itself */
  bool dead : 1, is_out_of_scope : 1, has_updates : 1;
} pw_c_object;

static inline void pw_c_restore_limits(pw_c_object *object) {
  bool is_plain = !object->symbolic_size && !object->has_updates && !object->is_out_of_scope;
  object->readable = is_plain ? object->size : 0;
  object->writable = 0;
}

/* Before the object's start, this is larger than any object. */
static inline uint32_t pw_c_offset_of(const pw_c_object *object, uint64_t pointer) {
  return (uint32_t)pointer - object->start;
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

/* A write that is not in its object's bytes yet: of a bit-vector, or of one byte `length` times. */
typedef struct pw_c_update {
  pw_c_access access;
  pw_term value, length;
} pw_c_update;

/* A byte of an input whose variable has not been needed yet. */
enum { PW_C_UNREAD = 0xff };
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
/* A zeroed PW_C_HEAP or PW_C_LOCAL object; or 0, and the path has ended. A heap block starts at
 * PW_C_MALLOC_ALIGNMENT, where rounding a pointer up to anything more moves it furthest. */
uint32_t pw_c_new_object(pw_machine *machine, pw_c_object_kind kind, uint64_t size);
/* The same for a size in a register. In the search for faults it stays a term. */
uint32_t pw_c_new_object_of_size(pw_machine *machine, pw_c_object_kind kind,
                                 const struct pw_c_slot *size);
/* Makes the bytes of an object with a symbolic size reach this far. */
bool pw_c_grow_object(pw_machine *machine, uint32_t number, uint32_t size);
void pw_c_kill_object(pw_machine *machine, uint32_t number);
/* Ends the youngest locals until `count` are left. */
void pw_c_release_locals(pw_machine *machine, size_t count);
bool pw_c_check_writable(pw_machine *machine, uint32_t number);
/* Comes before every write that `writable` does not cover. */
bool pw_c_prepare_write(pw_machine *machine, uint32_t number, uint32_t offset, uint32_t size);
bool pw_c_add_tags(pw_machine *machine, uint32_t number);
/* Makes a heap block or a local count as never written. Its bytes stay as they are. */
void pw_c_make_unwritten(pw_machine *machine, uint32_t number);
/* Gives the object its `written`, all set, unless it has that. */
void pw_c_add_written(pw_machine *machine, uint32_t number);
/* Makes all of a heap block or a local count as written. */
void pw_c_drop_written(pw_c_memory *memory, pw_c_object *object);

static inline size_t pw_c_tags_size(const pw_c_object *object) {
  return ((size_t)object->size + sizeof(pw_term) - 1) / sizeof(pw_term) * sizeof(pw_term);
}

static inline pw_term *pw_c_terms_of(const pw_c_object *object) {
  return (pw_term *)(object->tags + pw_c_tags_size(object));
}

/* What those and saving.c share: host memory, which is zeroed, and the size of tags and terms. */
void *pw_c_new_block(pw_c_memory *memory, size_t size);

static inline size_t pw_c_tags_and_terms_size(const pw_c_object *object) {
  return pw_c_tags_size(object) + object->size * sizeof(pw_term);
}

/* ---- saving.c: the update list must be empty ---- */

/* How much of the program's memory the path has made or changed, in bytes. */
size_t pw_c_memory_size(const pw_c_memory *memory, const pw_c_program *program);
/* Appends all of that. */
void pw_c_memory_save(const pw_c_memory *memory, const pw_c_program *program, pw_text *bytes);
/* Puts it back into the same memory, which has been reset, and moves `bytes` past it. */
void pw_c_memory_restore(pw_c_memory *memory, const pw_c_program *program, const char **bytes);

static inline void pw_c_unpack(const char **bytes, void *to, size_t size) {
  if (size) memcpy(to, *bytes, size);
  *bytes += size;
}

/* ---- addresses.c ---- */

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

static inline uint64_t pw_c_common_divisor(uint64_t first, uint64_t second) {
  return second ? pw_c_common_divisor(second, first % second) : first;
}

/* Checks an access of `size` bytes. `verb` is "read" or "write", for the message of a fault. */
bool pw_c_resolve(pw_machine *machine, const pw_c_address *address, uint64_t size, const char *verb,
                  pw_c_access *access);
/* Checks that `length` bytes, which is a term, lie behind a pointer. Does nothing unless the
 * pointer is concrete and into a live object. `question` is as for pw_c_site. */
bool pw_c_check_length(pw_machine *machine, const struct pw_c_slot *pointer,
                       const struct pw_c_slot *length, const char *verb, uint32_t question);
/* Whether the pointer is into or just past a live object, which a write too may reach. */
bool pw_c_is_within_reach(const pw_machine *machine, uint64_t pointer, bool writes);
/* Concretizes the access's index, if it has one. */
bool pw_c_concretize_index(pw_machine *machine, pw_c_access *access);
/* That, and settles the object's update list, so that its bytes can be used. */
bool pw_c_concretize_access(pw_machine *machine, pw_c_access *access);
/* Resolves and pins a plain pointer. */
bool pw_c_resolve_pointer(pw_machine *machine, const struct pw_c_slot *pointer, uint64_t size,
                          const char *verb, pw_c_access *access);
/* Such as "a heap block allocated at a.c:3 and freed at a.c:5". */
void pw_c_describe_object(const pw_machine *machine, uint32_t number, char *text, size_t size);

/* ---- contents.c: accesses are pinned and in bounds ---- */

void pw_c_read(pw_machine *machine, const pw_c_access *access, pw_sort sort,
               struct pw_c_slot *value);
bool pw_c_write_value(pw_machine *machine, const pw_c_access *access, pw_sort sort,
                      const struct pw_c_slot *value);
bool pw_c_write_bytes(pw_machine *machine, const pw_c_access *access, const void *bytes,
                      uint32_t size);
bool pw_c_copy(pw_machine *machine, const pw_c_access *to, const pw_c_access *from, uint32_t size);
bool pw_c_fill(pw_machine *machine, const pw_c_access *access, const struct pw_c_slot *byte,
               uint32_t size);
bool pw_c_any_symbolic(const pw_c_object *object, uint32_t offset, uint32_t size);
void pw_c_keep_stored_terms(pw_machine *machine);

/* ---- tables.c ---- */

/* Reads an access with an index as a lookup in a table. False only if its cells do not make one. */
bool pw_c_look_up(pw_machine *machine, const pw_c_access *access, pw_sort sort,
                  struct pw_c_slot *value);
/* The same as a bit-vector, never asking a question; or PW_NO_TERM. */
pw_term pw_c_table_term(pw_machine *machine, const pw_c_access *access);

/* ---- cells.c: only in the search for faults ---- */

/* These access an access that has an index or an update list. False if it is to be pinned instead.
 */
bool pw_c_load_cells(pw_machine *machine, const pw_c_access *access, pw_sort sort, bool is_pointer,
                     struct pw_c_slot *result);
bool pw_c_store_cells(pw_machine *machine, const pw_c_access *access, pw_sort sort,
                      const struct pw_c_slot *value);
/* Makes a path for each of the pointers that a register's term chooses among. */
void pw_c_choose_pointer(pw_machine *machine, struct pw_c_slot *pointer);
/* Whether the access falls on this one of its cells. */
pw_term pw_c_index_is(pw_terms *terms, const pw_c_access *access, int64_t cell);
/* The bytes at the access's offset, as a bit-vector. */
pw_term pw_c_read_bits(pw_machine *machine, const pw_c_access *access);

/* ---- journal.c ---- */

void pw_c_updates_add(pw_machine *machine, pw_c_update entry);
/* What the access holds, given what its object's bytes hold there. */
pw_term pw_c_updates_read(pw_machine *machine, const pw_c_access *access, pw_term value);
/* Likewise which of its bits were never written. */
pw_term pw_c_updates_read_mask(pw_machine *machine, const pw_c_access *access, pw_term mask);
/* Whether any entry may overlap the access. */
bool pw_c_updates_may_overlap(pw_machine *machine, const pw_c_access *access);
/* Moves the object's entries into its bytes, fixing those that could be in too many places. */
bool pw_c_updates_flush(pw_machine *machine, uint32_t object);
/* Gives the entries of one object with a symbolic size to another. */
void pw_c_updates_move(pw_machine *machine, uint32_t from, uint32_t to);
void pw_c_discard_updates(pw_c_memory *memory, uint32_t number);

#endif
