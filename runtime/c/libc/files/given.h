/* The files that exist when a program starts, as the engine hands them to the libc: one constant
 * block, which starts with the root folder's record. A folder is read only when it is first used.
 */
#ifndef PW_RUNTIME_FILES_GIVEN_H
#define PW_RUNTIME_FILES_GIVEN_H

#include <stdint.h>

typedef enum pw_c_given_kind {
  PW_C_GIVEN_FOLDER,     /* `size` records lie at `start` */
  PW_C_GIVEN_CONTENT,    /* `size` bytes lie at `start` */
  PW_C_GIVEN_INPUT,      /* the name of its stream lies at `start`; see streams.h */
  PW_C_GIVEN_DESCRIPTOR, /* whatever the descriptor `size` is open on */
  PW_C_GIVEN_NULL,
  PW_C_GIVEN_ZERO,
  PW_C_GIVEN_FULL,
  PW_C_GIVEN_RANDOM
} pw_c_given_kind;

/* `name` and `start` are offsets in the block. The root's name is the working folder's path. */
typedef struct pw_c_given_file {
  uint32_t kind, permissions, name, start, size;
} pw_c_given_file;

/* The libc's variables that the engine sets: the pointer to the block, and a bool that says to take
 * more of an input than is needed, which is cheaper where its length is fixed. */
#define PW_C_GIVEN_FILES "__pw_given_files"
#define PW_C_READS_AHEAD "__pw_reads_ahead"

#endif
