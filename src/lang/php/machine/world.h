/* The world: the root of all that running an entry point changes. It is the first thing in the
 * state region, and all that it leads to is in that region or immutable, so a copy of the region is
 * a snapshot. */
#ifndef PW_LANG_PHP_MACHINE_WORLD_H
#define PW_LANG_PHP_MACHINE_WORLD_H

#include "lang/php/machine/cell.h"
#include "lang/php/machine/table.h"

enum { PW_PHP_MAX_BUFFERS = 12, PW_PHP_MAX_LOOSE = 8, PW_PHP_COHORT = 2048 /* ids */ };

typedef enum pw_php_table_name {
  PW_PHP_NAMES,   /* cells, functions, classes and members, by what names them */
  PW_PHP_DERIVED, /* cached results of operations on values */
  PW_PHP_CALLS,   /* memos and call summaries */
  PW_PHP_TABLE_COUNT
} pw_php_table_name;

/* Hash-consed conditions and unknowns, the facts about each unknown, and other things that follow
 * from nodes. There are millions, and most look-ups are about young nodes. So each range of ids has
 * a small table of its own, and those in use stay in the processor's cache. */
typedef struct pw_php_cohorts {
  pw_php_table *tables;
  uint32_t count;
} pw_php_cohorts;

/* A buffer is only a mark in the text, so a page that ends while one is open needs nothing more. */
typedef struct pw_php_output {
  pw_php_cell text;                      /* all that has been printed */
  pw_php_cell depth;                     /* how many buffers are open */
  pw_php_cell marks[PW_PHP_MAX_BUFFERS]; /* what `text` was when each began */
  pw_php_cell handlers[PW_PHP_MAX_BUFFERS];
  const pw_php_function *openers[PW_PHP_MAX_BUFFERS]; /* that last began each, on any path */
} pw_php_output;

/* The callbacks that the program has registered with PHP. */
typedef struct pw_php_hooks {
  pw_php_cell autoloaders, shutdown;
  pw_php_cell error_handler, exception_handler; /* stacks; see state/catch.h */
  pw_php_cell error_level;                      /* as error_reporting() has set it, or null */
  bool lacks_autoloader; /* some path has included a missing file that is named as one */
} pw_php_hooks;

typedef struct pw_php_file_state {
  pw_php_cell folder, include_path;
  bool has_streams, has_templates; /* on any path: one was opened, or read */
  bool knows_entry; /* the entry point's path was read, so no other can share this state */
  bool is_logging;  /* the relative paths that are resolved against `folder` go into this list: */
  pw_php_variable *relative_paths;
} pw_php_file_state;

typedef struct pw_php_globals {
  pw_php_variable *variables, *constants, *functions, *statics;
  pw_php_class *classes;
  pw_php_cell unnamed;     /* what was stored in variables whose names are unknown */
  pw_php_value registered; /* the request, if register_globals is on */
  /* Code that was not seen, such as a missing file, may have defined any that is undefined. */
  bool has_unknown_constants, has_unknown_variables;
} pw_php_globals;

typedef struct pw_php_heap {
  pw_php_cell pending_destructors; /* an array of the objects that await theirs, by number */
  bool is_large;                   /* too large to search for what holds an object */
  /* Objects with destructors that only local variables have held; see domain/escape.h. */
  pw_php_value loose[PW_PHP_MAX_LOOSE];
  uint32_t loose_count;
  uint32_t object_count;
  uint64_t weak_changes; /* how often a weak cell has grown */
} pw_php_heap;

typedef struct pw_php_clock {
  uint32_t next_id; /* of nodes and conditions */
  uint32_t epoch;   /* advances whenever paths part or meet */
  uint32_t horizon; /* the latest epoch to which anything may roll back */
  uint32_t marks;   /* the latest mark for cells */
} pw_php_clock;

typedef struct pw_php_counts {
  uint64_t effort;        /* steps of about 50 ns */
  uint64_t concrete;      /* those of them, up to the latest symbolic step, that are not charged */
  uint64_t charged_until; /* the effort up to which the steps after that one are */
  uint64_t forks, caught_throws, skipped_calls;
  uint64_t unseen_calls, doubtful_faults;
  uint64_t own_effort; /* what had been charged at the latest statement of the application's own */
  uint64_t unknown_code; /* pieces of code that a library generated, and that could not be run */
  uint64_t library_templates; /* that a library has read */
  uint64_t lost_paths;        /* of includes, that were unknown and fitted no file */
  uint64_t missing_files;     /* that were taken to set anything */
  uint64_t generated;         /* units of code */
} pw_php_counts;

/* Where the path has ended the page; see state/stop.h. */
typedef struct pw_php_stop {
  const struct pw_php_ast *statement; /* or NULL */
  uint32_t file;
  bool is_early; /* some code after it has not run */
  bool is_in_function;
  pw_php_value uncaught; /* the exception that ended it, or NULL */
} pw_php_stop;

/* What the run has done at dispatches; see state/runs/dispatch.h. */
typedef struct pw_php_route {
  uint32_t statement;        /* of the entry point, that is running */
  uint64_t statement_effort; /* at which that began */
  bool has_dispatched;
  uint64_t skipped_calls; /* their count at the first dispatch */
  uint32_t taken;         /* how many targets */
  uint64_t identity;      /* of the last of those */
  uint64_t group;         /* a hash of the latest one's targets, */
  uint32_t answer;        /* and what was done there */
} pw_php_route;

typedef struct pw_php_world {
  pw_php_clock clock;
  pw_php_counts counts;
  pw_php_table tables[PW_PHP_TABLE_COUNT];
  pw_php_cohorts cohorts;
  pw_php_output output;
  pw_php_hooks hooks;
  pw_php_file_state files;
  pw_php_globals globals;
  pw_php_heap heap;
  pw_php_stop stop;
  pw_php_route route;
  struct pw_php_precision *precision; /* private to precision/precision.c */
  struct pw_php_record *bootstrap;    /* private to summary/bootstrap.c; NULL without one */
} pw_php_world;

#endif
