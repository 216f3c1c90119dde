/* Whole files and temporary folders. Errors name the path and the cause. */
#ifndef PW_BASE_OS_FILES_H
#define PW_BASE_OS_FILES_H

#include "base/diagnostic.h"
#include "base/text.h"

/* Appends the file's bytes to `content`. Refuses folders, and files of more than `limit` bytes. */
bool pw_files_read(const char *path, size_t limit, pw_text *content, pw_error *error);
/* Writes a regular file whole or not at all. Links, devices and pipes are written through. */
bool pw_files_write(const char *path, const void *bytes, size_t size, pw_error *error);
/* Whether pw_files_write could be expected to succeed. Changes nothing. */
bool pw_files_can_write(const char *path, pw_error *error);
/* Makes the folder and any missing parents. */
bool pw_files_make_folder(const char *path, pw_error *error);
/* Makes a private folder under $TMPDIR. The caller frees the name; NULL on failure. */
char *pw_files_make_temporary(pw_error *error);
/* Removes a folder and all in it, without following links. */
void pw_files_remove_tree(const char *path);

#endif
