/* Files that the application reads as text, as a template engine does.
 *
 * No template language is known here. A text is cut at the ends of its lines and around what stands
 * in braces. A piece outside braces that holds < or > is a run, which counts as a literal. What
 * lies between two runs is a literal too, but no candidate, so every byte has a source. */
#ifndef PW_LANG_PHP_PROJECT_TEXT_H
#define PW_LANG_PHP_PROJECT_TEXT_H

#include "lang/php/syntax/ast.h"

enum { PW_PHP_LARGEST_TEXT = 1 << 20 };

/* Gives a zeroed tree its literals, and nothing else. It copies the bytes. */
void pw_php_cut_text(const char *bytes, size_t size, pw_php_tree *tree);
/* The extension with its dot, or "". That of a PHP file includes the one before it, if any. */
const char *pw_php_ending_of(const char *path);
/* Whether a file with this name holds data, prose or an asset, and so is no template unless the
 * user says so. */
bool pw_php_is_data_file(const char *path);

#endif
