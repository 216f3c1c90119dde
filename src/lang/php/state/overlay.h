/* What the application finds in files: the disk, under an overlay of what this path has written.
 *
 * Nothing is written for real. The overlay is made of cells, so branches and snapshots see it, and
 * the bytes of a written file keep their sources. */
#ifndef PW_LANG_PHP_STATE_OVERLAY_H
#define PW_LANG_PHP_STATE_OVERLAY_H

#include "lang/php/machine/machine.h"

/* What is on the disk at an absolute path. */
pw_php_presence pw_php_presence_at(pw_php *php, const char *path);
/* The bytes of a file on the disk, each credited to its place there; NULL if it cannot be a
 * template. */
pw_php_value pw_php_text_of(pw_php *php, const char *path);

/* What the path has left at a string or an unknown, which is no choice: the file's content, true
 * for a folder, false if it was removed, or absent if the disk decides. It may be a choice of
 * those. */
pw_php_value pw_php_written(pw_php *php, pw_php_value path);
void pw_php_write_over(pw_php *php, pw_php_value path, pw_php_value content);
/* An array of the names in a folder at which any path has written or removed something. */
pw_php_value pw_php_written_names(pw_php *php, const char *folder);
/* The unknown time of all writes. Every file on the disk is older. */
pw_php_value pw_php_time_of_writing(pw_php *php);

#endif
