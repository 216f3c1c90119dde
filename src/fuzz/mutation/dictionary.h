/* Reads a dictionary in the format of libFuzzer and AFL: on each line a string in double quotes,
 * perhaps after a name and `=`. A string has the escapes \\, \" and \xAB, and # starts a comment.
 */
#ifndef PW_FUZZ_MUTATION_DICTIONARY_H
#define PW_FUZZ_MUTATION_DICTIONARY_H

#include "explore/target/runner.h"

/* Appends the tokens of the file's content, with their bytes in the arena. */
bool pw_dictionary_parse(const char *path, const pw_text *content, pw_arena *arena,
                         pw_tokens *tokens, pw_error *error);

#endif
