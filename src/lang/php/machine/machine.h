/* One worker's machine: the running path, its memory and its logs.
 *
 * Memory has three lifetimes. Symbols, units and notes last as long as the worker. Values are
 * immutable, and last for an entry point. So does the state region, which holds the world. */
#ifndef PW_LANG_PHP_MACHINE_MACHINE_H
#define PW_LANG_PHP_MACHINE_MACHINE_H

#include "base/tunables.h"
#include "lang/php/machine/frame.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/unit.h"
#include "lang/php/machine/world.h"
#include "page/printed.h"

#include <setjmp.h>
#include <string.h>

enum { PW_PHP_MAX_DEPTH = 600, PW_PHP_MAX_LOCALS = 1 << 18 };

typedef enum pw_php_status {
  PW_PHP_ALIVE,
  PW_PHP_DEAD,  /* the path has jumped elsewhere, or cannot happen */
  PW_PHP_EXITED /* it has ended the page, and only its output still matters */
} pw_php_status;

typedef struct pw_php_memory {
  pw_arena arena; /* lasts as long as the worker */
  pw_php_region values, state;
  char *frozen;   /* values below this belong to a snapshot, and may not even be given caches */
  jmp_buf escape; /* from a step that passes a region's limit */
  PW_VECTOR(pw_php_value) scratch; /* a stack: its users leave it as they found it */
  pw_page_visited visited; /* the nodes that are still there from pages that have been read */
  pw_php_value small_integers[256];
} pw_php_memory;

/* The open join points, the innermost last. See state/join.h. */
typedef struct pw_php_joins {
  pw_php_join_point *items;
  uint32_t count, used;           /* the latter have vectors to free */
  uint32_t catchers;              /* those that an exception can reach */
  PW_VECTOR(pw_php_write) merged; /* a stack of the writes of merges that are under way */
} pw_php_joins;

/* What the running calls hold besides their frames. */
typedef struct pw_php_call_stack {
  pw_php_cell *locals, *locals_top;
  uint32_t depth;
  pw_php_function *running;              /* the innermost whose run is being summarized, or NULL */
  const struct pw_php_arguments *passed; /* to the running built-in, as they were written */
  PW_VECTOR(const pw_php_symbol *) loading; /* classes whose autoloaders are running */
  bool is_ending;                     /* shutdown functions or the last destructors are running */
  const struct pw_php_prefix *prefix; /* the costliest of any running block, or NULL */
  const char *missed_path;   /* the latest that a test found missing; see state/installed.h */
  uint32_t compiler_start;   /* the next id when the running compiler was called, or 0 */
  uint64_t compiler_limit;   /* the charged effort at which that has lost its way */
  bool is_handling;          /* the error handler is running */
  uint32_t silences;         /* how many @ operators are under way */
  const pw_php_frame *muted; /* it raises nothing, as it reads what may be passed by reference */
} pw_php_call_stack;

/* How many of these operations are under way. */
typedef struct pw_php_nesting {
  uint32_t fixpoints, widenings, cell_changes, comparisons;
  bool is_library_loop;        /* the innermost fixpoint is in a library */
  uint32_t outermost_fixpoint; /* the epoch at which it began */
} pw_php_nesting;

/* What the calls that are being memoized have read. See summary/memo.h. */
typedef struct pw_php_read_log {
  PW_VECTOR(pw_php_read) reads;
  uint32_t began;        /* when the innermost of them did, or 0 */
  uint32_t forbidden_at; /* when something last happened that no memo can repeat */
} pw_php_read_log;

/* See precision/limits.h. */
typedef struct pw_php_limits {
  pw_budget *budget;
  const char *stack_base;
  uint64_t start_effort;  /* what a bootstrap or a shared prologue had cost */
  uint64_t start_charged; /* the part of that which was not concrete */
  uint64_t next_poll;
  uint32_t deepest;          /* near a limit, the depth from which calls are skipped; or 0 */
  bool is_cut, has_said_cut; /* a limit was passed; that has its note */
} pw_php_limits;

typedef struct pw_php_symbols {
  pw_names names;
  PW_VECTOR(pw_php_symbol *) list; /* by number in `names` */
} pw_php_symbols;

typedef struct pw_php_units {
  PW_VECTOR(pw_php_unit *) files; /* by index; NULL until it is needed */
  PW_VECTOR(pw_php_unit *) evals; /* and preludes; NULL if it does not parse */
  pw_map eval_numbers;            /* a hash of the code -> its position + 1 */
} pw_php_units;

/* See state/runs/routine.h. */
typedef struct pw_php_routines {
  pw_map statements; /* that have run since a dispatch */
  uint64_t covered;  /* their count */
  pw_map debts;      /* by the kind of call */
} pw_php_routines;

typedef struct pw_php_note_set {
  PW_VECTOR(struct pw_php_note) list;
  pw_map keys;
} pw_php_note_set;

/* A change that the undo log cannot take back. See pw_php_forget_weakening. */
typedef struct pw_php_weak_change {
  enum {
    PW_PHP_WEAK_WRITE,
    PW_PHP_WEAKENED_CELL,
    PW_PHP_WEAKENED_OBJECT,
    PW_PHP_STRONG_VALUE,
    PW_PHP_NEW_TWIN
  } kind;
  pw_php_cell *cell;
  pw_php_value value; /* what the cell held before, or the object */
} pw_php_weak_change;

struct pw_php {
  /* The running path. */
  pw_php_world *world;
  pw_php_frame *frame;
  pw_php_status status;
  uint32_t line, operand_line;      /* of the statement, and of what was last evaluated in it */
  PW_VECTOR(pw_php_write) undo_log; /* with the values that were overwritten */
  PW_VECTOR(pw_php_weak_change) weak_log;
  pw_php_joins joins;
  pw_php_call_stack stack;
  pw_php_nesting nesting;
  pw_php_read_log memo;
  pw_php_limits limits;
  bool is_named; /* the user named the entry point, which gives it larger budgets */
  const pw_php_file *entry;
  bool has_defaults; /* see pw_php_needs_defaults in precision/limits.h */

  /* What outlives an entry point. */
  pw_php_program *program;
  const pw_php_library *library;
  void *library_state; /* the library's own, at first NULL; it must hold no value */
  pw_php_symbols symbols;
  pw_php_units units;
  pw_php_note_set notes;
  pw_names written_names;               /* empty until it is needed; see project/written.h */
  pw_map spelled;                       /* likewise; see project/spelled.h */
  struct pw_php_session_store *session; /* see state/runs/session.h; may be NULL */
  struct pw_php_dispatcher *dispatcher; /* private to state/runs/dispatch.c */
  pw_php_routines routines;
  struct pw_php_checkpoint *checkpoint; /* private to state/runs/checkpoint.c */
  const pw_php_ast *checkpoint_block;   /* at whose start that is due in this run, or NULL */
  struct pw_php_snapshots *snapshots;   /* private to run/start.c */
  struct pw_php_early_includes *early_includes; /* NULL except in a prescan */
  pw_php_memory memory;
};

/* Zeroed memory that lasts for the entry point. It must not change once a snapshot is taken. */
void *pw_php_allocate(pw_php *php, size_t size);
/* A machine with no world, join points or symbols. See run/worker.h for a whole one. */
pw_php *pw_php_open_machine(pw_php_program *program, const pw_php_library *library);
void pw_php_close_machine(pw_php *php);
/* Drops the world, all that was running, and the values from `frozen` on, though the first
 * `preserved` bytes of those stay as they are. `state_size` is what the next world is expected to
 * need. */
void pw_php_reset_machine(pw_php *php, char *frozen, size_t preserved, size_t state_size);

static inline bool pw_php_alive(const pw_php *php) { return php->status == PW_PHP_ALIVE; }

/* The running file, as the model numbers it. */
static inline uint32_t pw_php_here(const pw_php *php) {
  return php->frame ? php->frame->unit->index : PW_PAGE_NOWHERE;
}

/* Counts work: about one step for 50 ns. Every budget is in these steps, and never in time. */
static inline void pw_php_spend(pw_php *php, size_t steps) { php->world->counts.effort += steps; }
static inline uint64_t pw_php_effort(const pw_php *php) { return php->world->counts.effort; }

/* The effort without the concrete work, which is what lies far from any symbolic step. */
static inline uint64_t pw_php_charged_effort(const pw_php *php) {
  const pw_php_counts *counts = &php->world->counts;
  return PW_MIN(counts->effort, counts->charged_until) - counts->concrete;
}

/* Charges the next `steps`, whatever they do. */
static inline void pw_php_charge_next(pw_php *php, uint64_t steps) {
  pw_php_counts *counts = &php->world->counts;
  if (counts->effort > counts->charged_until)
    counts->concrete += counts->effort - counts->charged_until;
  counts->charged_until = PW_MAX(counts->charged_until, counts->effort + steps);
}

/* For a fork, and for each new unknown, choice or condition. */
static inline void pw_php_note_symbolic(pw_php *php) {
  pw_php_charge_next(php, PW_TUNED(php_symbolic_wake));
}

/* Zeroed memory in the state region, which snapshots copy. */
static inline void *pw_php_new_state(pw_php *php, size_t size) {
  return memset(pw_php_region_take(&php->memory.state, size), 0, size);
}

/* A key for the world's tables: something about an object in memory. */
static inline uint64_t pw_php_key(const void *owner, uint64_t what) {
  return pw_hash_mix((uintptr_t)owner, what);
}

/* NULL if nothing is remembered under the key. */
static inline void *pw_php_lookup(const pw_php *php, pw_php_table_name table, uint64_t key) {
  return pw_php_table_get(&php->world->tables[table], key);
}

static inline void pw_php_remember(pw_php *php, pw_php_table_name table, uint64_t key,
                                   const void *value) {
  pw_php_table_put(&php->world->tables[table], &php->memory.state, key, value);
}

/* The same for what follows from nodes or conditions. `id` must follow from the key: it is that of
 * the youngest of them, or 0. */
static inline void *pw_php_lookup_by(const pw_php *php, uint32_t id, uint64_t key) {
  const pw_php_cohorts *cohorts = &php->world->cohorts;
  return id / PW_PHP_COHORT < cohorts->count
             ? pw_php_table_get(&cohorts->tables[id / PW_PHP_COHORT], key)
             : NULL;
}

void pw_php_remember_by(pw_php *php, uint32_t id, uint64_t key, const void *value);

#endif
