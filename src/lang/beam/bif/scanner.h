/* Scanning numbers from text that may be symbolic, for the built-ins that convert between the
 * two. */
#ifndef PW_LANG_BEAM_BIF_SCANNER_H
#define PW_LANG_BEAM_BIF_SCANNER_H

#include "lang/beam/machine/decision.h"
#include "lang/beam/value/bits.h"

/* A place in a list of characters or in a binary. A copy can be gone back to. */
typedef struct pw_beam_scanner {
  pw_beam *beam;
  pw_beam_value list; /* PW_BEAM_NO_VALUE in a binary */
  pw_beam_bits bits;
  pw_beam_decision decision; /* all that is asked about one character */
} pw_beam_scanner;

pw_beam_scanner pw_beam_scanner_of_list(pw_beam *beam, pw_beam_value list);
/* Raises badarg for anything but a binary. */
pw_beam_scanner pw_beam_scanner_of_binary(pw_beam *beam, pw_beam_value binary);
/* The next character, an integer that is not lazy; PW_BEAM_NO_VALUE at the end or at anything else.
 */
pw_beam_value pw_beam_scanner_peek(pw_beam_scanner *scanner);
/* Passes the character that has been peeked at. */
void pw_beam_scanner_advance(pw_beam_scanner *scanner);
/* Passes the next character if it is either of these. */
bool pw_beam_scanner_accept(pw_beam_scanner *scanner, char one, char other);
/* Passes a sign if there is one, and says whether it was a minus. */
bool pw_beam_scanner_sign(pw_beam_scanner *scanner);
bool pw_beam_scanner_is_over(pw_beam_scanner *scanner);

/* The values of some digits, which may be symbolic. Zeroed, it is empty. */
typedef struct pw_beam_digits {
  pw_beam_value *values;
  size_t count, capacity;
  bool is_symbolic;
} pw_beam_digits;

/* Appends all the digits that come next. False if there is none. */
bool pw_beam_scanner_digits(pw_beam_scanner *scanner, unsigned base, pw_beam_digits *digits);
pw_beam_value pw_beam_digits_value(pw_beam *beam, const pw_beam_digits *digits, unsigned base);

enum { PW_BEAM_LEAST_BASE = 2, PW_BEAM_MOST_BASE = 36 };

/* The integer that comes next, with any sign, or PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_scanner_integer(pw_beam_scanner *scanner, unsigned base);

/* Remembers the characters that a symbolic integer, not negative, was written as. Reading them back
 * then gives that integer, which a solver is slow to see. They are kept, not copied. */
void pw_beam_remember_numeral(pw_beam *beam, pw_beam_value integer, unsigned base,
                              const pw_term *codes, size_t count);

/* How many digits an integer has that is not lazy or negative, in a base of 2..36 or 256. */
uint64_t pw_beam_count_digits(pw_beam_decision decision, pw_beam_value integer, unsigned base);

#endif
