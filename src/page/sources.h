/* How those who read a model learn what its file and literal numbers stand for. */
#ifndef PW_PAGE_SOURCES_H
#define PW_PAGE_SOURCES_H

#include "base/place.h"
#include "base/text.h"
#include "page/model.h"

typedef struct pw_page_sources {
  const void *context;
  /* Never asked about PW_PAGE_NOWHERE. The name outlives the model. */
  const char *(*name)(const void *context, uint32_t file);
  /* The line of the byte at `offset` in a literal's decoded text. */
  uint32_t (*line)(const void *context, uint32_t file, uint32_t literal, uint32_t offset);
  /* Appends the bytes of a file, if it can still be read. May be NULL. */
  void (*read)(const void *context, uint32_t file, pw_text *content);
  /* Whether the file is a library's. May be NULL. */
  bool (*is_library)(const void *context, uint32_t file);
} pw_page_sources;

static inline pw_place pw_page_place_at(const pw_page_sources *sources, uint32_t file,
                                        uint32_t line) {
  if (file == PW_PAGE_NOWHERE) return (pw_place){0};
  return (pw_place){sources->name(sources->context, file), line};
}

static inline bool pw_page_is_in_library(const pw_page_sources *sources, uint32_t file) {
  return file != PW_PAGE_NOWHERE && sources->is_library &&
         sources->is_library(sources->context, file);
}

/* Where a TEXT's byte was written. */
static inline pw_place pw_page_place_of(const pw_page_sources *sources, const pw_page_node *text,
                                        uint32_t offset) {
  uint32_t file = text->text.file, literal = text->text.literal;
  if (file == PW_PAGE_NOWHERE || literal == PW_PAGE_NOWHERE) return (pw_place){0};
  return pw_page_place_at(
      sources, file, sources->line(sources->context, file, literal, text->text.offset + offset));
}

#endif
