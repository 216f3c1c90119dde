#include "support/scratch.h"

#include "base/os/files.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

scratch scratch_open(void) {
  pw_error error;
  scratch self = {.folder = pw_files_make_temporary(&error)};
  if (!self.folder) fail_msg("%s", error.message);
  return self;
}

void scratch_close(scratch *self) {
  pw_files_remove_tree(self->folder);
  free(self->folder);
  pw_arena_free(&self->arena);
}

int scratch_setup(void **state) {
  scratch *files = *state = pw_memory_new(1, sizeof *files);
  *files = scratch_open();
  return 0;
}

int scratch_teardown(void **state) {
  scratch_close(*state);
  free(*state);
  return 0;
}

const char *scratch_path(scratch *self, const char *name) {
  return pw_arena_format(&self->arena, "%s/%s", self->folder, name);
}

const char *scratch_write(scratch *self, const char *name, const char *content) {
  const char *path = scratch_path(self, name);
  pw_error error;
  if (!pw_files_write(path, content, strlen(content), &error)) fail_msg("%s", error.message);
  return path;
}

const char *scratch_read(scratch *self, const char *name, size_t *size) {
  pw_text content = {0};
  pw_error error;
  if (!pw_files_read(scratch_path(self, name), SIZE_MAX, &content, &error))
    fail_msg("%s", error.message);
  if (size) *size = content.size;
  const char *copy = pw_arena_copy(&self->arena, content.bytes, content.size);
  pw_text_free(&content);
  return copy;
}

void assert_mentions(const char *text, const char *part) {
  if (!text || !strstr(text, part)) fail_msg("no \"%s\" in:\n%s", part, text ? text : "(null)");
}
