/* The lifetimes of objects, and the pool of host memory behind them.
 *
 * Global variables are reset from an undo log, so a path costs only what it has written. The
 * numbers of dead objects wait in a quarantine, so that stale pointers are caught. */
#ifndef PW_LANG_C_VM_MEMORY_OBJECTS_H
#define PW_LANG_C_VM_MEMORY_OBJECTS_H

#include "lang/c/vm/core/machine.h"

void pw_c_memory_open(pw_c_memory *memory, const pw_c_program *program);
void pw_c_memory_close(pw_c_memory *memory, const pw_c_program *program);
/* Undoes all that a path has done. */
void pw_c_memory_reset(pw_c_memory *memory, const pw_c_program *program);
/* For assertions: whether the totals, the lists and the limits of the fast path agree with the
 * objects. */
bool pw_c_memory_is_consistent(const pw_c_memory *memory, const pw_c_program *program);
/* Zeroed host memory, which lasts until its object dies or the memory is reset. */
void *pw_c_new_block(pw_c_memory *memory, size_t size);

/* A zeroed PW_C_HEAP or PW_C_LOCAL object; or 0, and the path has ended. A heap block starts at
 * PW_C_MALLOC_ALIGNMENT, where rounding a pointer up to anything more moves it furthest. */
uint32_t pw_c_new_object(pw_c_machine *machine, pw_c_object_kind kind, uint64_t size);
/* The same for a size in a register. It stays a term if the path keeps sizes symbolic. */
uint32_t pw_c_new_object_of_size(pw_c_machine *machine, pw_c_object_kind kind,
                                 const pw_c_slot *size);
/* Makes the bytes of an object with a symbolic size reach this far. */
bool pw_c_grow_object(pw_c_machine *machine, uint32_t number, uint32_t size);
void pw_c_kill_object(pw_c_machine *machine, uint32_t number);
/* Ends the youngest locals until `count` are left. */
void pw_c_release_locals(pw_c_machine *machine, size_t count);
/* Such as "a heap block allocated at a.c:3 and freed at a.c:5". */
void pw_c_describe_object(const pw_c_machine *machine, uint32_t number, char *text, size_t size);

/* Fails if the object is a constant. */
bool pw_c_check_writable(pw_c_machine *machine, uint32_t number);
/* Comes before every write that `writable` does not cover. */
bool pw_c_prepare_write(pw_c_machine *machine, uint32_t number, uint32_t offset, uint32_t size);
/* Readies the object to hold terms. */
bool pw_c_add_tags(pw_c_machine *machine, uint32_t number);
void pw_c_discard_updates(pw_c_memory *memory, uint32_t number);

/* Makes a heap block or a local count as never written. Its bytes stay as they are. */
void pw_c_make_unwritten(pw_c_machine *machine, uint32_t number);
/* Gives the object its `written`, all set, unless it has that. */
void pw_c_add_written(pw_c_machine *machine, uint32_t number);
/* Makes all of a heap block or a local count as written. */
void pw_c_drop_written(pw_c_memory *memory, pw_c_object *object);

#endif
