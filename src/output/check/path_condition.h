/* Path conditions for a traversal of a page's markup, as persistent linked lists.
 *
 * Links are never changed, so a path can be kept and shares its beginning with others. No BDD is
 * made for a link until a path with it has to be decided. */
#ifndef PW_OUTPUT_CHECK_PATH_CONDITION_H
#define PW_OUTPUT_CHECK_PATH_CONDITION_H

#include "output/decide/decider.h"
#include "output/markup/markup.h"

/* The number of its last link. */
typedef uint32_t pw_check_path;
enum { PW_CHECK_EMPTY_PATH };

/* A branch link says that the BRANCH item `branch` came out as `holds`.
 *
 * A survival link is there because the page has not exited so far. It says that this branch did not
 * come out as `holds`, or else that the survival link `inner` is true. With no branch it is false.
 */
typedef struct pw_check_link {
  pw_check_path previous, inner;
  pw_check_path last_branch; /* the nearest branch link before it */
  uint32_t branch;
  uint32_t clause; /* in the decider, once it has been needed */
  bool holds, is_survival;
} pw_check_link;

typedef struct pw_check_paths {
  pw_markup *markup;
  pw_decider *decider;
  PW_VECTOR(pw_check_link) links;
  PW_VECTOR(uint32_t) clauses; /* of the query that is being put together */
} pw_check_paths;

void pw_check_paths_start(pw_check_paths *self, pw_markup *markup, pw_decider *decider);
void pw_check_paths_free(pw_check_paths *self);
pw_check_path pw_check_path_extend(pw_check_paths *self, pw_check_path path, pw_check_link link);

/* These add to `clauses`: the path's branch links, its latest survival links, or one condition. */
void pw_check_require_branches(pw_check_paths *self, pw_check_path path);
void pw_check_require_survival(pw_check_paths *self, pw_check_path path, size_t most);
void pw_check_require(pw_check_paths *self, pw_bdd condition, bool holds);

#endif
