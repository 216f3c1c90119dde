/* References that end. In PHP an entry of an array stops being a reference once nothing else shares
 * it, and copies of the array then go their own ways.
 *
 * So a reference counts its holders. Only a variable or a property gives up its hold, since arrays
 * are copied unseen. The alias that one of those holds is marked as counted, and is never copied. A
 * count that is too high, or unknown, only keeps the reference from ending. */
#ifndef PW_LANG_PHP_STATE_REFERENCE_H
#define PW_LANG_PHP_STATE_REFERENCE_H

#include "lang/php/machine/machine.h"

struct pw_php_member;

/* Where a reference was taken: in this cell, under these keys. */
typedef struct pw_php_home {
  pw_php_cell *cell; /* or NULL */
  const pw_php_value *keys;
  uint32_t key_count;
} pw_php_home;

/* An alias of a new cell, which only its home holds. */
pw_php_value pw_php_new_reference(pw_php *php, pw_php_value value, pw_php_home home);
/* Adds a holder to an ALIAS, and returns an alias for it that is not counted. */
pw_php_value pw_php_hold(pw_php *php, pw_php_value alias);
/* From now on, what is assigned through the alias must fit the property's type. */
void pw_php_type_reference(pw_php_value alias, const struct pw_php_member *property);
/* That property, for the cell of such an alias while the run has one path. Else NULL. */
const struct pw_php_member *pw_php_reference_type(pw_php *php, pw_php_cell *cell);
/* The alias as a variable keeps it. Any other value is left as it is. */
pw_php_value pw_php_counted(pw_php_value value);
/* Gives up the hold of a variable that had this value. A reference that ends is replaced by its
 * value in its home, and in `copy`, which may be NULL. */
void pw_php_let_go(pw_php *php, pw_php_value value, pw_php_value *copy);
/* While the run has one path: two variables now have this value. */
void pw_php_note_copy(pw_php *php, pw_php_value value);
/* Before a write to an ARRAY. If two variables have it, PHP now makes the copy, which holds each
 * reference that has not ended. */
void pw_php_separate(pw_php *php, pw_php_value array);
/* What an entry holds, with a reference that has ended replaced by its value. */
pw_php_value pw_php_unless_ended(pw_php *php, pw_php_value entry);

#endif
