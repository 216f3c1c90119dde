/* The interpreter's own state, private to this folder.
 *
 * Memory has three lifetimes. Symbols and units last as long as the worker. Values never change,
 * and last for an entry point. All that an entry point can change is in the state region, the world
 * first, so a copy of that region is a snapshot. */
#ifndef PW_LANG_PHP_RUN_MACHINE_H
#define PW_LANG_PHP_RUN_MACHINE_H

#include "base/text.h"
#include "lang/php/run/native.h"
#include "lang/php/run/store.h"
#include "lang/php/run/worker.h"

#include <setjmp.h>
#include <string.h>

typedef struct pw_php_class pw_php_class;
typedef struct pw_php_function pw_php_function;
typedef struct pw_php_target pw_php_target;

typedef enum pw_php_cell_kind {
  PW_PHP_CELL_HEAP,
  PW_PHP_CELL_LOCAL,
  PW_PHP_CELL_FACT, /* what the path has assumed; NULL for nothing */
  PW_PHP_CELL_WEAK  /* holds all that was ever written to it, on any path */
} pw_php_cell_kind;

/* Anything that a path can change. Times are epochs. */
typedef struct pw_php_cell {
  pw_php_value value;
  uint32_t born;   /* 0 if it stands for something that was always there */
  uint32_t logged; /* when it last went on the trail */
  uint32_t read;   /* when a summary last noted it */
  uint32_t mark;   /* scratch, with `slot` */
  uint32_t slot;
  uint8_t kind;
  uint8_t blame;        /* how often it has spoiled a summary */
  bool is_appended : 1; /* by .= */
  bool is_fixed : 1;    /* it is not a variable, and is never widened */
  uint8_t declarations; /* of a function or class: how many it has had, up to 2 */
} pw_php_cell;

typedef struct pw_php_write {
  pw_php_cell *cell;
  pw_php_value value;
} pw_php_write;

typedef struct pw_php_read {
  pw_php_cell *cell;
  pw_php_value key; /* if only one entry of its array was read */
  pw_php_value value;
} pw_php_read;

/* A file as one worker knows it. */
typedef struct pw_php_unit {
  const pw_php_file *file; /* NULL for a prelude or an eval */
  const pw_php_tree *tree;
  uint32_t index; /* for the model */
  pw_php_evidence evidence;
  const void **sites; /* by node: its symbol or constant, worked out once */
} pw_php_unit;

typedef struct pw_php_symbol {
  const char *name;
  uint32_t size;
  uint64_t hash;
  const pw_php_builtin *builtin;
  bool knows_builtin, is_own; /* the latter if it is the interpreter's, not the library's */
  bool is_superglobal;
  const pw_php_ast *prelude_function, *prelude_class;
  pw_php_unit *prelude;
} pw_php_symbol;

typedef enum pw_php_space {
  PW_PHP_SPACE_GLOBAL,
  PW_PHP_SPACE_CONSTANT,
  PW_PHP_SPACE_FUNCTION,
  PW_PHP_SPACE_CLASS,
  PW_PHP_SPACE_INCLUDED
} pw_php_space;

typedef struct pw_php_variable {
  const pw_php_symbol *name;
  pw_php_cell *cell;
  struct pw_php_variable *next;
} pw_php_variable;

/* A running function or file. */
typedef struct pw_php_frame {
  struct pw_php_frame *caller;
  /* The function whose variables it uses: itself, or for a file its includer's. NULL is global. */
  struct pw_php_frame *owner;
  pw_php_unit *unit;
  uint8_t *seen; /* by node: whether this entry point has run it */
  const pw_php_scope *scope;
  pw_php_cell *locals;     /* of a function */
  pw_php_cell **bound;     /* of a file: found on first use */
  pw_php_variable *extras; /* variables that the function's own text does not name */
  pw_php_cell *unnamed;    /* what was stored in variables whose names are unknown */
  uint32_t born;
  pw_php_function *function;
  pw_php_class *class, *called_class;
  pw_php_value self;
  const pw_php_value *arguments;
  uint32_t argument_count;
  pw_php_value more_arguments; /* any number of these follow, or NULL */
  pw_php_target *returns;
  struct pw_php_consumer *consumer; /* of a generator's yields */
  struct pw_php_activation *activation;
} pw_php_frame;

typedef enum pw_php_status {
  PW_PHP_ALIVE,
  PW_PHP_DEAD,  /* the path has jumped elsewhere, or cannot happen */
  PW_PHP_EXITED /* it has ended the page, and only its output still matters */
} pw_php_status;

enum {
  PW_PHP_MAX_DEPTH = 600,
  PW_PHP_MAX_BUFFERS = 12,
  PW_PHP_MAX_JOINS = 1 << 15,
  PW_PHP_MAX_LOCALS = 1 << 18
};

typedef struct pw_php_world {
  pw_php_table names;      /* cells by symbol and space; members by class and symbol */
  pw_php_table conditions; /* conditions, and what is assumed of unknowns */
  pw_php_table derived;    /* unknowns, and other values that are worked out once */
  pw_php_table summaries;
  pw_php_cell out; /* what has been printed, or the innermost buffer */
  pw_php_cell buffer_depth, buffers[PW_PHP_MAX_BUFFERS], buffer_handlers[PW_PHP_MAX_BUFFERS];
  pw_php_cell autoloaders, shutdown, error_handler, exception_handler;
  pw_php_cell folder, include_path;
  pw_php_cell mortals; /* the objects whose destructors have yet to run, by number */
  bool is_heap_large;
  /* An include was not resolved, so an undefined constant, or global, may be defined. */
  bool has_foreign_constants, has_foreign_globals;
  bool has_skipped; /* a call */
  pw_php_cell unnamed;
  pw_php_value registered; /* the request, if register_globals is on */
  pw_php_variable *globals, *constants, *functions, *statics;
  struct pw_php_record *record; /* of the bootstrap, or NULL */
  pw_php_class *classes;
  uint32_t next_id, epoch, horizon, marks, objects;
  uint64_t effort, forks, weak_changes;
  uint64_t throws, news;          /* the latter counts statements that have run */
  struct pw_php_account *account; /* of the running function, which has been charged up to: */
  uint64_t charged_effort, charged_news;
  uint64_t last_news;     /* the effort when code last ran for the first time */
  uint64_t last_own_news; /* the same for code that is in no library */
  uint64_t credit;        /* the effort up to which new code has paid for light calls */
} pw_php_world;

typedef struct pw_php_snapshot {
  uint64_t key;
  PW_VECTOR(char) state;
  pw_php_status status;
  bool is_cut;
  char *frozen;
} pw_php_snapshot;

struct pw_php {
  pw_php_world *world;
  pw_php_frame *frame;
  pw_php_status status;
  uint32_t line;
  pw_php_region values, state;
  char *frozen; /* values below this belong to the snapshot */

  PW_VECTOR(pw_php_write) trail; /* with the values that were overwritten */
  pw_php_target *targets;
  uint32_t target_count, targets_used;
  pw_php_cell *locals, *locals_top;
  PW_VECTOR(pw_php_value) scratch; /* a stack: its users leave it as they found it */
  PW_VECTOR(pw_php_write) merged;
  PW_VECTOR(pw_php_read) reads;
  uint32_t recording; /* when the innermost call that is being summarized began, or 0 */
  uint32_t depth, trials, covering; /* nesting of calls, of fixpoints and of arrays being covered */
  uint32_t spoiled;                 /* when something last happened that no summary can repeat */
  uint64_t merge_limit; /* the effort at which the arrays being merged or covered become unknown */
  uint32_t merging;
  uint32_t catchers;                        /* open `try` blocks */
  const struct pw_php_arguments *passed;    /* to the running built-in, as they were written */
  uint32_t aliasing;                        /* writes through aliases that are under way */
  PW_VECTOR(const pw_php_symbol *) loading; /* classes whose autoloaders are running */
  bool is_ending, is_cut, has_said_cut;
  bool is_thrifty; /* the entry has cost enough for calls to be skipped */
  uint64_t next_poll, start_effort, leeway;
  uint64_t patience; /* the effort without new code that is borne */
  pw_budget *budget;
  const char *stack_base;

  pw_php_program *program;
  pw_arena arena;
  pw_names symbol_names;
  PW_VECTOR(pw_php_symbol *) symbols;
  PW_VECTOR(pw_php_unit *) units;
  PW_VECTOR(pw_php_unit *) own_units;
  pw_map evals, note_keys;
  PW_VECTOR(pw_php_note) notes;
  pw_php_snapshot base, snapshot;    /* after the bootstrap, and after an entry's shared start */
  const pw_php_bootstrap *bootstrap; /* that the base is for; its key is 0 if it was not worth it */
  bool is_misfit;
  pw_php_leads *leads; /* while scouting */
  jmp_buf escape;      /* from a step that would not stop */
  pw_php_value small_integers[256];
  void *library;
};

static inline bool pw_php_alive(const pw_php *php) { return php->status == PW_PHP_ALIVE; }
static inline uint32_t pw_php_here(const pw_php *php) {
  return php->frame ? php->frame->unit->index : PW_PAGE_NOWHERE;
}
static inline uint64_t pw_php_key(const void *owner, uint64_t what) {
  return pw_hash_mix((uintptr_t)owner, what);
}
static inline void *pw_php_new_state(pw_php *php, size_t size) {
  return memset(pw_php_region_take(&php->state, size), 0, size);
}
static inline void pw_php_remember(pw_php *php, pw_php_table *table, uint64_t key,
                                   const void *value) {
  pw_php_table_put(table, &php->state, key, value);
}

/* symbol.c */
pw_php_symbol *pw_php_intern(pw_php *php, const char *name, size_t size);
pw_php_symbol *pw_php_symbol_of(pw_php *php, const char *name);
/* In lower case and without a leading backslash, as for functions, classes and methods. */
pw_php_symbol *pw_php_intern_folded(pw_php *php, const char *name, size_t size);
/* The symbol for the `text` of a node in the current frame's unit. */
pw_php_symbol *pw_php_site_symbol(pw_php *php, const pw_php_ast *node, bool is_folded);
pw_php_cell *pw_php_named(pw_php *php, const pw_php_symbol *name, pw_php_space space);
/* NULL if nothing has asked for it yet. */
pw_php_cell *pw_php_find_named(pw_php *php, const pw_php_symbol *name, pw_php_space space);
pw_php_unit *pw_php_unit_of(pw_php *php, const pw_php_file *file);
/* A unit for code that is in no file, or NULL if it does not parse. */
pw_php_unit *pw_php_unit_from(pw_php *php, const char *code, size_t size);
uint8_t *pw_php_seen_in(pw_php *php, const pw_php_unit *unit);
void pw_php_add_note_at(pw_php *php, pw_php_note_kind kind, const char *text, uint32_t file,
                        uint32_t line);
/* At the running statement. */
void pw_php_add_note(pw_php *php, pw_php_note_kind kind, const char *text);

/* worker.c: checks the limits, and sets `is_cut` once one is passed. */
void pw_php_poll(pw_php *php);
/* Whether so long has passed without new code being reached that precision should give way. */
bool pw_php_is_barren(const pw_php *php);

#endif
