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

/* Zeroed has no such inputs. */
typedef struct pw_c_lengths {
  unsigned count;                 /* of choices */
  uint8_t choices[PW_MAX_INPUTS]; /* for each input, from 1; 0 if it keeps its length */
  bool sets_size;                 /* the first choice is also the n that the call passes */
  bool is_never_empty;            /* that choice starts at 1, since the call passes n-1 */
} pw_c_lengths;

/* What a signature suggests, by the names of inputs. Zeroed is empty. */
typedef struct pw_c_varying {
  pw_names measured; /* the call passes their length */
  pw_names strings;
  bool passes_last; /* it passes n-1 */
  unsigned links;   /* if a list or a tree was cut off, the nodes on a way down it; else 0 */
} pw_c_varying;

/* Each string has a choice of its own while there are any left, and the rest share the last. */
pw_c_lengths pw_c_plan_lengths(const pw_c_varying *varying, const pw_call *call);
void pw_c_varying_free(pw_c_varying *varying);

#endif
