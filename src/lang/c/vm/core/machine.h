/* What the parts of the machine share.
 *
 * Functions that return bool give false once the path has ended. A term in a register may be
 * narrower than the register's type, or a float where that is an integer or the reverse, since
 * lowering drops sign extensions and bit casts: pw_c_term_of converts it. */
#ifndef PW_LANG_C_VM_CORE_MACHINE_H
#define PW_LANG_C_VM_CORE_MACHINE_H

#include "lang/c/bytecode/program.h"
#include "lang/c/vm/core/lengths.h"
#include "lang/c/vm/memory/objects.h"
#include "lang/c/vm/monitor/cycles.h"
#include "lang/c/vm/vm.h"

/* A register. `bits` means nothing unless `term` is PW_NO_TERM. */
typedef struct pw_c_slot {
  int64_t bits;
  pw_term term;
  pw_term unwritten; /* a mask of the bits that were never written, or PW_NO_TERM; see shadow.h */
} pw_c_slot;

_Static_assert(sizeof(pw_c_slot) == PW_C_REGISTER_SIZE, "lowering lays out the frames");

typedef struct pw_c_frame {
  const pw_c_function *function;
  const pw_c_instruction *call; /* in the caller */
  uint64_t callers;             /* the innermost calls that led here, 21 bits for each */
  size_t locals;                /* how many existed on entry */
} pw_c_frame;

/* Evenly spaced cells of one version of an object, as a table of constants. */
typedef struct pw_c_table {
  struct pw_c_table_key {
    uint32_t object, version, start, stride, count, width;
  } key;
  pw_table table;
  uint32_t distinct;
} pw_c_table;

/* A condition that a comparison, branch or switch has built. Every path replays the decisions of an
 * earlier one, and finding a condition here is several times quicker than simplifying it again. */
typedef struct pw_c_condition {
  struct pw_c_condition_key {
    const pw_c_instruction *at;
    int64_t number; /* the concrete operand, or the jump */
    pw_term left, right;
  } key;
  uint32_t sweeps;
  pw_term term;
} pw_c_condition;

/* What the fault that ended the path was about; see mishap.h. */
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

/* The allocations of the program's own on this path. */
typedef struct pw_c_allocations {
  uint32_t tried, failed;
  uint32_t places[PW_C_MOST_FAILURES]; /* of those that failed */
  pw_c_heap_choices choices;
} pw_c_allocations;

/* A loop that is stuck asks the same few questions for ever, and the engine would record each. So
 * whenever a long path's questions have doubled, it keeps the next answers, and does not ask again.
 */
enum { PW_C_MANY_QUESTIONS = 4096, PW_C_KEPT_ANSWERS = 64 };

typedef struct pw_c_answers {
  uint32_t asked, count;
  pw_term truths[PW_C_KEPT_ANSWERS];
} pw_c_answers;

enum { PW_C_CACHED_CONDITIONS = 2048 };
enum { PW_C_POLL_STEPS = 50000, PW_C_CACHED_TABLES = 64, PW_C_ADDRESS_PARTS = 6 };

struct pw_machine {
  const pw_c_program *program;
  pw_terms *terms;
  pw_path *path; /* NULL between paths */
  pw_c_memory memory;
  struct pw_c_streams *streams;
  pw_c_chosen_lengths lengths;

  const pw_c_instruction *code;
  const pw_c_instruction *at, *next; /* a general handler's instruction, and where to go after it */
  pw_c_slot *registers;              /* of the innermost frame */
  pw_c_slot *register_stack, *register_limit;
  pw_c_frame *frame, *frames, *frame_limit;

  int64_t fuel;      /* steps until the next poll */
  uint64_t horizon;  /* the path's steps when the fuel runs out */
  uint64_t counted;  /* its cost, if that is not steps */
  uint64_t *profile; /* the cost of each place, or NULL */

  /* For each instruction, the last path that survived a concrete failure of its guard. */
  uint64_t *survived;
  uint64_t path_number;

  /* For hunting faults; NULL until needed. */
  pw_c_instruction *own_code;
  struct pw_c_liveness **liveness; /* by function */
  struct pw_c_checkpoints *checkpoints;
  const size_t *position; /* how many questions the path has asked */
  size_t checkpoint_due;  /* at this position */
  int64_t hashed_bytes;   /* on this path */
  uint32_t fork_factor;   /* how many paths the indexes that it chose to fix have made of one */
  pw_map facts;           /* the values of fixed terms, which are listed too */
  PW_VECTOR(pw_term) fixed_terms;
  const pw_c_instruction *last_row; /* the last open index, if it gave only an address */
  bool has_tried_single_input, has_single_input;
  uint32_t branches; /* on terms, on this path */
  pw_c_fault_detail detail;
  pw_c_watch watch;
  pw_c_answers answers;
  pw_c_allocations allocations;
  bool has_unwritten;  /* some register has had a mask on this path */
  pw_term result_mask; /* what the result of the instruction in hand is to get as `unwritten` */
  /* The last load of bits that were never written: its place, and their object's. */
  struct {
    uint32_t place, born;
    bool is_local;
  } last_unwritten;
  pw_map noted; /* the assumptions that it has stated, by the addresses of their texts */

  pw_term roots[PW_C_ADDRESS_PARTS]; /* parts of an address, which may be in no register */
  pw_c_table tables[PW_C_CACHED_TABLES];
  pw_c_condition conditions[PW_C_CACHED_CONDITIONS];
};

typedef void pw_c_handler(pw_machine *machine, const pw_c_instruction *at);

/* The general handlers: arithmetic.c, bits.c, access.c, control.c and calls.c. */
pw_c_handler pw_c_do_binary, pw_c_do_compare, pw_c_do_convert, pw_c_do_select, pw_c_do_bits;
pw_c_handler pw_c_do_address, pw_c_do_load, pw_c_do_store;
pw_c_handler pw_c_do_allocate, pw_c_do_mark, pw_c_do_release, pw_c_do_scope, pw_c_do_bound;
pw_c_handler pw_c_do_branch, pw_c_do_switch, pw_c_do_count, pw_c_do_end, pw_c_do_call;

/* bits.c: the operation on terms of this width. */
pw_term pw_c_bits_term(pw_terms *terms, pw_c_bits operation, pw_sort width, const pw_term in[3]);
/* control.c: what a comparison or a branch tests, where an operand is a term. */
pw_term pw_c_condition_of(pw_machine *machine, const pw_c_instruction *at, const pw_c_slot *left,
                          const pw_c_slot *right);
/* loop.c: runs from `next` until the path ends. */
void pw_c_interpret(pw_machine *machine);
/* jumps.c. The second leaves the machine in the frame that called setjmp. */
void pw_c_run_setjmp(pw_machine *machine, const pw_c_slot *arguments);
void pw_c_run_longjmp(pw_machine *machine, const pw_c_slot *arguments);
/* primitives.c and math.c. `result` has room for a wide scalar, and is 0 beforehand. */
void pw_c_run_primitive(pw_machine *machine, pw_c_builtin builtin, const pw_c_slot *arguments,
                        pw_c_slot *result);
void pw_c_run_math(pw_machine *machine, pw_c_builtin builtin, const pw_c_slot *arguments,
                   pw_c_slot *result);

/* ---- Values (values.c) ---- */

static inline pw_c_slot *pw_c_slot_in(pw_c_slot *registers, pw_c_register number) {
  return (pw_c_slot *)((char *)registers + number);
}

static inline pw_c_slot *pw_c_slot_at(const pw_machine *machine, pw_c_register number) {
  return pw_c_slot_in(machine->registers, number);
}

static inline void pw_c_put(pw_c_slot *slot, int64_t bits, pw_term term) {
  slot->bits = bits;
  uint64_t both = term; /* the host is little-endian, so this also clears `unwritten` */
  memcpy((char *)slot + offsetof(pw_c_slot, term), &both, sizeof both);
}

/* Not 0 if the register holds anything but a plain number. Both terms are read in one step. */
static inline uint64_t pw_c_slot_terms(const pw_c_slot *slot) {
  uint64_t both;
  memcpy(&both, (const char *)slot + offsetof(pw_c_slot, term), sizeof both);
  return both;
}

/* Copies a register, with `constant` added to its bits. The halves go apart, as they were stored.
 */
static inline void pw_c_move(pw_c_slot *to, const pw_c_slot *from, int64_t constant) {
  uint64_t both = pw_c_slot_terms(from);
  to->bits = from->bits | constant;
  memcpy((char *)to + offsetof(pw_c_slot, term), &both, sizeof both);
}

static inline pw_c_scalar pw_c_scalar_of(const pw_c_slot *slot, pw_sort sort) {
  if (!pw_c_is_wide(sort)) return slot->bits;
  return (pw_c_scalar)((pw_wide)slot[1].bits << 64 | (uint64_t)slot->bits);
}

static inline void pw_c_set(pw_c_slot *slot, pw_sort sort, pw_c_scalar value) {
  pw_c_put(slot, (int64_t)value, PW_NO_TERM);
  if (pw_c_is_wide(sort)) pw_c_put(slot + 1, (int64_t)(value >> 64), PW_NO_TERM);
}

pw_c_scalar pw_c_constant_value(const pw_terms *terms, pw_term constant);

static inline void pw_c_set_term(const pw_machine *machine, pw_c_slot *slot, pw_sort sort,
                                 pw_term term) {
  bool constant = pw_term_is_constant(machine->terms, term);
  pw_c_set(slot, sort, constant ? pw_c_constant_value(machine->terms, term) : 0);
  if (!constant) slot->term = term;
}

pw_term pw_c_coerce(pw_terms *terms, pw_term term, pw_sort sort);

/* The value as a term of the sort, which may be PW_SORT_BOOL but not PW_C_SORT_EXTENDED. */
static inline pw_term pw_c_term_of(const pw_machine *machine, const pw_c_slot *slot, pw_sort sort) {
  pw_terms *terms = machine->terms;
  if (slot->term)
    return pw_term_sort(terms, slot->term) == sort ? slot->term
                                                   : pw_c_coerce(terms, slot->term, sort);
  if (sort == PW_SORT_BOOL) return pw_term_bool(slot->bits);
  if (pw_c_is_wide(sort))
    return pw_term_wide(terms, sort, pw_c_unsigned(sort, pw_c_scalar_of(slot, sort)));
  return pw_term_constant(terms, sort,
                          (uint64_t)slot->bits & UINT64_MAX >> (64 - pw_c_width(sort)));
}

/* The value as a concrete scalar. A term is concretized. */
bool pw_c_concretize(pw_machine *machine, const pw_c_slot *slot, pw_sort sort, pw_c_scalar *value);
bool pw_c_concretize_number(pw_machine *machine, const pw_c_slot *slot, uint64_t *number);
/* Multiplies `size` by a count, which in the search for faults stays a term. False if the product
 * does not fit in 64 bits, or the path has ended. */
bool pw_c_multiply_size(pw_machine *machine, const pw_c_slot *count, pw_c_slot *size);
/* Whether the registers are in one of the relations, as a Boolean term. */
pw_term pw_c_relate(const pw_machine *machine, unsigned relations, pw_sort sort,
                    const pw_c_slot *left, const pw_c_slot *right);

static inline pw_c_slot pw_c_size_of(const pw_c_object *object) {
  return (pw_c_slot){.bits = object->size, .term = object->symbolic_size};
}

/* A pointer to the first byte of an object; null for object 0. */
static inline int64_t pw_c_start_of(const pw_machine *machine, uint32_t number) {
  return pw_c_pointer_to(number) + machine->memory.objects.items[number].start;
}

/* ---- Fixed terms, in the search for faults (facts.c) ---- */

/* Notes that the term has this value for the rest of the path. */
void pw_c_known_add(pw_machine *machine, pw_term term, uint64_t bits);
/* Likewise for a condition that has been decided, if its answer fixes a wide input. */
void pw_c_known_add_equation(pw_machine *machine, pw_term condition, bool holds);
/* Makes the registers of a branch on two terms concrete, where the path has settled them. */
void pw_c_settle_pair(pw_machine *machine, const pw_c_instruction *at);
/* If the term is worked out from `fewest` to 8 conditions alone, as `x + (key == 'r')` is, branches
 * on each of them, so that all that depends on them is concrete again. */
void pw_c_split_cases(pw_machine *machine, pw_term term, unsigned fewest);
/* The term, with the values of those near its top that have been fixed. */
pw_term pw_c_known_substitute(pw_machine *machine, pw_term term);
void pw_c_simplify_slot(pw_machine *machine, pw_c_slot *slot, pw_sort sort);
/* A recursion that asks a question at every level would never come to the end of the stack. So at a
 * branch on `operand`, one more path goes on with a single input, a large one if it can. */
void pw_c_consider_probe(pw_machine *machine, const pw_c_instruction *at, const pw_c_slot *operand);
/* Has the rest of the path go on with a single input. Another path must cover the others. */
void pw_c_take_single_input(pw_machine *machine);
void pw_c_known_clear(pw_machine *machine);
/* growth.c: comes before a branch on these operands, from the path's PW_C_MANY_BRANCHES on. */
enum { PW_C_MANY_BRANCHES = 128 };
void pw_c_stop_growth(pw_machine *machine, const pw_c_slot *left, const pw_c_slot *right);

/* Makes a register of this sort concrete, if its term has been fixed. */
static inline pw_c_slot *pw_c_fetch(pw_machine *machine, pw_c_register number, pw_sort sort) {
  pw_c_slot *slot = pw_c_slot_at(machine, number);
  if (slot->term && (machine->facts.count || machine->has_single_input))
    pw_c_simplify_slot(machine, slot, sort);
  return slot;
}

/* ---- Talking to the path (questions.c) ---- */

static inline bool pw_c_running(const pw_machine *machine) { return !pw_path_ended(machine->path); }
static inline uint64_t pw_c_steps(const pw_machine *machine) {
  return machine->horizon - (uint64_t)machine->fuel;
}
/* The site of the instruction in hand, for a question such as PW_C_AT_CHECK. */
pw_site pw_c_site(const pw_machine *machine, uint32_t question);
/* The place of the innermost frame in the user's code, or 0. */
uint32_t pw_c_user_place(const pw_machine *machine);
/* Whether the condition, which may be a constant, holds. The path may have ended either way. */
bool pw_c_decide(pw_machine *machine, uint32_t question, pw_term condition);
bool pw_c_check(pw_machine *machine, uint32_t question, pw_term condition, pw_end fault);
bool pw_c_check_saying(pw_machine *machine, uint32_t question, pw_term condition, pw_end fault,
                       const char *message);
bool pw_c_guard(pw_machine *machine, pw_term condition, pw_end fault, pw_term result);
/* Whether this is the first time that the machine meets the assumption whose text is there. */
bool pw_c_is_new_note(pw_machine *machine, uint64_t address);
/* States an assumption of the search for faults. The text is a constant. */
void pw_c_note_assumption(pw_machine *machine, const char *assumption);
/* Adds to the cost, if it is of this kind. Steps use fuel whatever the kind. */
void pw_c_charge(pw_machine *machine, pw_cost_kind kind, uint64_t amount);
/* Brings the next poll nearer, for work on memory that costs the program nothing. */
void pw_c_charge_overhead(pw_machine *machine, uint64_t bytes);
void pw_c_charge_block(pw_machine *machine);
void pw_c_report_cost(pw_machine *machine);
bool pw_c_poll(pw_machine *machine);

/* ---- Hunting faults (hunting.c) ---- */

/* The machine's own copy of the code, which records what has run. */
const pw_c_instruction *pw_c_own_code(pw_machine *machine);
pw_c_handler pw_c_do_uncovered;
/* Shows `visit` the number of each frame's instruction, and then its live registers, for so many of
 * the innermost frames. False if `visit` gave false, or a function is too large to analyse. */
typedef bool pw_c_register_visitor(void *context, pw_c_slot *slot);
bool pw_c_visit_registers(pw_machine *machine, size_t frames, pw_c_register_visitor *visit,
                          void *context);
/* Tells a path that wants it the state, before the instruction in hand asks a question. */
bool pw_c_report_state(pw_machine *machine);
void pw_c_stop_hunting(pw_machine *machine);

#endif
