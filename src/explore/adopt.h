/* Variables that a target names itself during a path, such as the bytes of an input whose size is
 * open. Their groups are above PW_MAX_INPUTS, and the same whenever the path is replayed. */
#ifndef PW_EXPLORE_ADOPT_H
#define PW_EXPLORE_ADOPT_H

#include "explore/path.h"

/* Gives its first value to a variable that nothing constrains yet, as pw_path_fresh does. */
void pw_path_seed(pw_path *path, pw_term variable, pw_term seed);
/* Counts the variable among those that a witness makes simple. Only once the path has made its last
 * fresh variable. */
void pw_path_adopt(pw_path *path, pw_term variable, pw_taste taste);

#endif
