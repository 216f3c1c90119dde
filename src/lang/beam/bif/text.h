/* What the conversions between text and numbers share. */
#ifndef PW_LANG_BEAM_BIF_TEXT_H
#define PW_LANG_BEAM_BIF_TEXT_H

#include "lang/beam/value/bits.h"
#include "lang/beam/value/decision.h"

/* A place in a list of characters or in a binary. A copy can be gone back to. */
typedef struct pw_scanner {
  pw_beam *beam;
  pw_value list; /* PW_NO_VALUE in a binary */
  pw_bits bits;
  pw_decision decision; /* all that is asked about one character */
} pw_scanner;

pw_scanner pw_scanner_of_list(pw_beam *beam, pw_value list);
/* Raises badarg for anything but a binary. */
pw_scanner pw_scanner_of_binary(pw_beam *beam, pw_value binary);
/* The next character, an integer that is not lazy; PW_NO_VALUE at the end or at anything else. */
pw_value pw_scanner_peek(pw_scanner *scanner);
/* Passes the character that has been peeked at. */
void pw_scanner_advance(pw_scanner *scanner);
/* Passes the next character if it is either of these. */
bool pw_scanner_accept(pw_scanner *scanner, char one, char other);
/* Passes a sign if there is one, and says whether it was a minus. */
bool pw_scanner_sign(pw_scanner *scanner);
bool pw_scanner_is_over(pw_scanner *scanner);

/* The values of some digits, which may be symbolic. Zeroed, it is empty. */
typedef struct pw_digits {
  pw_value *values;
  size_t count, capacity;
  bool is_symbolic;
} pw_digits;

/* Appends all the digits that come next. False if there is none. */
bool pw_scanner_digits(pw_scanner *scanner, unsigned base, pw_digits *digits);
pw_value pw_digits_value(pw_beam *beam, const pw_digits *digits, unsigned base);

enum { PW_LEAST_BASE = 2, PW_MOST_BASE = 36 };

/* The integer that comes next, with any sign, or PW_NO_VALUE. */
pw_value pw_scanner_integer(pw_scanner *scanner, unsigned base);

/* Remembers the characters that a symbolic integer, not negative, was written as. Reading them back
 * then gives that integer, which a solver is slow to see. They are kept, not copied. */
void pw_text_remember_numeral(pw_beam *beam, pw_value integer, unsigned base, const pw_term *codes,
                              size_t count);

/* How many digits an integer has that is not lazy or negative, in a base of 2..36 or 256. */
uint64_t pw_text_count_digits(pw_decision decision, pw_value integer, unsigned base);

#endif
