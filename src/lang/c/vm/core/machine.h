/* The state of one worker's C interpreter.
 *
 * Throughout vm/, a function that returns bool gives false once the path has ended, unless it says
 * otherwise. */
#ifndef PW_LANG_C_VM_CORE_MACHINE_H
#define PW_LANG_C_VM_CORE_MACHINE_H

#include "lang/c/abi/protocol.h"
#include "lang/c/bytecode/program.h"
#include "lang/c/vm/core/lengths.h"
#include "lang/c/vm/core/memory.h"

#include <assert.h>

typedef struct pw_c_frame {
  const pw_c_function *function;
  const pw_c_instruction *call; /* in the caller */
  uint64_t callers;             /* the innermost calls that led here, 21 bits for each */
  uint32_t locals;              /* how many existed on entry */
  uint32_t thread; /* in the first frame of a suspended thread, its number plus 1; else 0 */
} pw_c_frame;

/* How much of the stacks suspended threads hold, beneath the running one; see
 * instructions/threads.h. */
typedef struct pw_c_beneath {
  uint32_t frames, registers, locals;
  uint64_t local_bytes;
} pw_c_beneath;

/* See meter.h. */
typedef struct pw_c_meter {
  int64_t fuel;      /* steps until the next poll */
  uint64_t horizon;  /* the path's steps when the fuel runs out */
  int64_t withheld;  /* from the fuel, until an alarm */
  uint64_t counted;  /* the path's cost, if that is not steps */
  uint64_t *profile; /* the cost of each place, or NULL */
} pw_c_meter;

/* See traps.h. The trap is passed at once unless the register `sentinel` has the bits `awaited`. */
typedef struct pw_c_cycle_trap {
  bool is_set;
  uint8_t op; /* that it replaces */
  pw_c_register sentinel;
  int64_t awaited;
  size_t instruction;
} pw_c_cycle_trap;

/* See known.h. */
typedef struct pw_c_known {
  pw_map values;            /* term -> constant */
  PW_VECTOR(pw_term) pairs; /* the same as a list: a term, its constant, the next term... */
} pw_c_known;

/* What the fault that ended the path was about; see detail.h. */
typedef struct pw_c_fault_detail {
  enum {
    PW_C_NO_DETAIL,
    PW_C_BAD_ACCESS,
    PW_C_BAD_ARITHMETIC,
    PW_C_BAD_INDEX,
    PW_C_LEAKED,
    PW_C_CHECK_FAILED
  } kind;
  pw_c_slot operands[2]; /* an offset and a size; an operator's; or an index and a count */
  const char *verb;      /* or for a failed check, the name of a type */
  unsigned width;        /* for that, of its first operand */
  uint32_t number;       /* of the object, or 0 */
  pw_c_object object;
} pw_c_fault_detail;

/* The program's own allocations, and not the harness's. */
typedef struct pw_c_allocations {
  uint32_t tried, failed;
  uint32_t places[PW_C_MOST_FAILURES]; /* of those that failed */
  pw_c_heap_choices choices;
} pw_c_allocations;

enum { PW_C_KEPT_ANSWERS = 64 };

/* Conditions that a long path has been told are true, so that it need not ask again. */
typedef struct pw_c_answers {
  uint32_t asked, count;
  pw_term truths[PW_C_KEPT_ANSWERS];
} pw_c_answers;

/* What a path has done so far, apart from its registers and memory. It holds no pointer, and a
 * checkpoint copies it whole. */
typedef struct pw_c_progress {
  pw_c_allocations allocations;
  pw_c_beneath beneath;
  uint64_t next_round;  /* the steps at which cycle detection next copies the state */
  uint32_t fork_factor; /* the product of the cells of the indexes that it has forked on */
  uint32_t branches;    /* on terms */
  bool has_tried_single_input, has_single_input; /* see pw_c_take_single_input */
  bool has_unwritten;                            /* some register has had a mask */
  pw_c_answers answers;
} pw_c_progress;

/* A symbolic address is split into at most so many terms. */
enum { PW_C_ADDRESS_PARTS = 6 };

typedef struct pw_c_machine {
  const pw_c_program *program;
  pw_terms *terms;
  pw_path *path;        /* NULL between paths */
  uint64_t path_number; /* from 1 */

  /* The program's state. */
  pw_c_memory memory;
  const pw_c_instruction *code;
  const pw_c_instruction *at, *next; /* a general handler's instruction, and where to go after it */
  pw_c_slot *registers;              /* of the innermost frame */
  pw_c_slot *register_stack, *register_limit;
  pw_c_frame *frame, *frames, *frame_limit;

  /* The path's state. */
  pw_c_meter meter;
  pw_c_progress progress;
  pw_c_known known;
  pw_c_chosen_lengths lengths;
  struct pw_c_streams *streams;
  pw_c_fault_detail detail;
  /* The last load of bits that were never written: its place, and their object's. */
  struct {
    uint32_t place, born;
    bool is_local;
  } last_unwritten;

  /* Terms that the instruction in hand needs after a question, and that no register keeps from the
   * collector. */
  pw_term roots[PW_C_ADDRESS_PARTS];
  pw_term result_mask;

  /* The monitors' state; see vm/monitor. */
  pw_c_cycle_trap cycle_trap;
  struct pw_c_cycle_detector *cycles;
  struct {
    const size_t *position;              /* how many questions the path has asked */
    size_t due;                          /* the position at which to consider the next one */
    struct pw_c_checkpoint_stack *stack; /* NULL until needed */
  } checkpoints;
  struct {
    int64_t hashed_bytes;             /* on this path */
    const pw_c_instruction *last_row; /* the last symbolic index, if it gave only an address */
  } hashing;

  /* What lasts from path to path. */
  pw_c_instruction *own_code;      /* see traps.h; NULL until needed */
  struct pw_c_liveness **liveness; /* by function; NULL until needed */
  struct pw_c_table_cache *tables;
  struct pw_c_condition_cache *conditions;
  uint64_t *survived; /* by instruction: the last path that ran on after its guard had failed */
  pw_map noted;       /* the notes that have been stated, by the addresses of their texts */
} pw_c_machine;

static inline bool pw_c_running(const pw_c_machine *machine) {
  return !pw_path_ended(machine->path);
}

static inline pw_c_slot *pw_c_slot_at(const pw_c_machine *machine, pw_c_register number) {
  assert(number % PW_C_REGISTER_SIZE == 0 && number < machine->frame->function->frame_size);
  return pw_c_slot_in(machine->registers, number);
}

/* A pointer to the first byte of an object; null for object 0. */
static inline int64_t pw_c_start_of(const pw_c_machine *machine, uint32_t number) {
  assert(number < machine->memory.objects.count);
  return pw_c_pointer_to(number) + machine->memory.objects.items[number].start;
}

#endif
