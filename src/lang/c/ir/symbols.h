/* The names of C++ functions and variables as their source spells them. A symbol of C is its own
 * name. The results live in the arena, or are the symbol itself. */
#ifndef PW_LANG_C_IR_SYMBOLS_H
#define PW_LANG_C_IR_SYMBOLS_H

#include "base/memory.h"

bool pw_c_symbol_is_mangled(const char *symbol);
/* All that the symbol says: "ns::parse(char const*, int)". */
const char *pw_c_symbol_readable(pw_arena *arena, const char *symbol);
/* Only the qualified name, with no result, parameters or arguments of templates: "ns::parse". */
const char *pw_c_symbol_name(pw_arena *arena, const char *symbol);
/* Whether the symbol is a mangled one of this qualified name. */
bool pw_c_symbol_is(const char *symbol, const char *name);
/* The type that a std::type_info names. */
const char *pw_c_symbol_type(pw_arena *arena, const char *mangled);

#endif
