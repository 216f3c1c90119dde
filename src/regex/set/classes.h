/* The bounds of the classes that have names, and of characters without regard to case. `flags` are
 * those in force at that place in the pattern. */
#ifndef PW_REGEX_SET_CLASSES_H
#define PW_REGEX_SET_CLASSES_H

#include "regex/set/options.h"
#include "regex/set/set.h"

pw_regex_bounds pw_regex_bounds_unite(pw_arena *arena, pw_regex_bounds a, pw_regex_bounds b);
pw_regex_bounds pw_regex_bounds_negate(pw_arena *arena, pw_regex_bounds bounds, unsigned flags);
/* The same on ASCII, with nothing known beyond it. */
pw_regex_bounds pw_regex_bounds_blur(pw_arena *arena, pw_regex_bounds bounds, unsigned flags);

/* What these characters match as literals. */
pw_regex_bounds pw_regex_class_of_literals(pw_arena *arena, pw_regex_ranges literals,
                                           unsigned flags);
/* A class such as [:alpha:], by its name, or \d, \s, \w, \h or \v, by its letter. False if there is
 * none of that name. */
bool pw_regex_class_named(pw_arena *arena, const char *name, unsigned flags,
                          pw_regex_bounds *bounds);
/* \p{name}. Nothing is known of any but the general categories. */
pw_regex_bounds pw_regex_class_of_property(pw_arena *arena, const char *name, unsigned flags);
/* The characters that are a newline by themselves. */
pw_regex_ranges pw_regex_class_of_newlines(pw_arena *arena, pw_regex_newline newline,
                                           unsigned flags);

#endif
