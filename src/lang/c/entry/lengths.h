/* Which inputs of a call that was assumed from a name alone have every length up to n.
 *
 * Such an input is declared with n as its first dimension, and a path takes only the start of it.
 * Each path makes a few choices of a length, and each input follows one of them. */
#ifndef PW_LANG_C_ENTRY_LENGTHS_H
#define PW_LANG_C_ENTRY_LENGTHS_H

#include "base/map.h"
#include "explore/call/call.h"

/* Every further choice multiplies the paths by n, and with three few searches would finish. */
enum { PW_C_MOST_LENGTHS = 2 };

/* The length of a string that is one of many, and of an array in a node. */
enum { PW_C_SHORT_LENGTH = 8 };

/* Zeroed has no such inputs. */
typedef struct pw_c_lengths {
  unsigned count;                 /* of choices */
  uint8_t choices[PW_MAX_INPUTS]; /* for each input, from 1; 0 if it keeps its length */
  bool sets_size;                 /* the first choice is also the n that the call passes */
  bool is_never_empty;            /* that choice starts at 1, since the call passes n-1 */
} pw_c_lengths;

/* A list or a tree among the arguments. */
typedef struct pw_c_nodes_use {
  const char *name;
  size_t branches;   /* 1 for a list */
  bool is_fixed;     /* it has a named size */
  bool shares_count; /* with the one before */
} pw_c_nodes_use;

typedef PW_VECTOR(pw_c_nodes_use) pw_c_node_list;

/* What a signature suggests, by the names of inputs. Zeroed is empty. */
typedef struct pw_c_varying {
  pw_names measured; /* the call passes their length */
  pw_names strings;
  pw_names short_strings; /* each is many strings, which a NUL may end early */
  pw_names of_nodes;      /* each has an element or a row for every node */
  pw_c_node_list lists;
  pw_arena arena;
  bool passes_last; /* it passes n-1 */
  bool has_rings;   /* which are left empty */
  unsigned links;   /* if a list or a tree was cut off, the nodes on a way down it; else 0 */
} pw_c_varying;

/* Each string has a choice of its own while there are any left, and the rest share the last. */
pw_c_lengths pw_c_plan_lengths(const pw_c_varying *varying, const pw_call *call);
bool pw_c_is_of_nodes(const pw_c_varying *varying, const char *name);
/* The largest n, up to `size`, at which the trees have few enough shapes to try them all. */
uint64_t pw_c_size_for_trees(const pw_c_varying *varying, uint64_t size);
void pw_c_varying_free(pw_c_varying *varying);

#endif
