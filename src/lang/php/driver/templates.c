#include "lang/php/driver/templates.h"

#include "lang/php/project/listing.h"
#include "lang/php/project/text.h"

#include <stdlib.h>
#include <string.h>

/* Printing from a PHP file, as a viewer of sources does, does not make it a template. Nor does any
 * one with nothing but PHP's extension make all the others templates. */
static void note_ending(pw_php_texts *texts, const pw_php_file *text, bool is_compiled) {
  const char *ending = pw_php_ending_of(text->name);
  if (pw_php_has_php_extension(text->name) && (!is_compiled || !strchr(ending + 1, '.'))) return;
  pw_names_intern(&texts->endings, ending, strlen(ending));
}

void pw_php_texts_add(pw_php_texts *texts, const pw_php_file *text,
                      const pw_php_evidence *evidence) {
  if (text->is_library) return;
  uint64_t *known = pw_map_at(&texts->states, text->index);
  if (!*known) *known = (uintptr_t)pw_arena_new(&texts->arena, text->tree.literals.count + 1, 1);
  uint8_t *states = (uint8_t *)(uintptr_t)*known;
  bool is_rendered = evidence->is_compiled;
  for (size_t i = 0; i < text->tree.literals.count; i++) {
    states[i] |= evidence->reached[i];
    is_rendered |= text->tree.literals.items[i].is_candidate && states[i] & PW_PHP_PRINTED;
  }
  if (is_rendered) note_ending(texts, text, evidence->is_compiled);
}

static pw_page_template template_of(pw_php_texts *texts, const pw_php_file *text) {
  const uint64_t *known = pw_map_find(&texts->states, text->index);
  const uint8_t *states = known ? (const uint8_t *)(uintptr_t)*known : NULL;
  pw_page_literal *runs = pw_arena_new(&texts->arena, text->tree.literals.count + 1, sizeof *runs);
  uint32_t count = 0;
  for (size_t i = 0; i < text->tree.literals.count; i++) {
    const pw_php_literal *run = &text->tree.literals.items[i];
    if (!run->is_candidate) continue;
    runs[count++] = (pw_page_literal){.bytes = run->text.bytes,
                                      .size = run->text.size,
                                      .line = run->line,
                                      .column = run->column,
                                      .end_line = run->end_line,
                                      .end_column = run->end_column,
                                      .has_markup = true,
                                      .is_reached = states && states[i],
                                      .is_printed = states && states[i] & PW_PHP_PRINTED};
  }
  return (pw_page_template){text->name, states, runs, count};
}

void pw_php_texts_conclude(pw_php_texts *texts, pw_php_program *program) {
  pw_php_files files = pw_php_program_templates(program, &texts->endings);
  for (size_t i = 0; i < files.count; i++)
    PW_PUSH(texts->templates, template_of(texts, files.items[i]));
  PW_RELEASE(files);
}

static int compare_names(const void *name, const void *template) {
  return strcmp(name, ((const pw_page_template *)template)->name);
}

static uint64_t position(uint32_t line, uint32_t column) { return (uint64_t)line << 32 | column; }

bool pw_php_texts_printed_within(const pw_php_texts *texts, const pw_php_file *file,
                                 const pw_php_literal *token) {
  const pw_page_template *found =
      texts->templates.count ? bsearch(file->name, texts->templates.items, texts->templates.count,
                                       sizeof *found, compare_names)
                             : NULL;
  for (uint32_t i = 0; found && i < found->run_count; i++) {
    const pw_page_literal *run = &found->runs[i];
    if (run->is_printed &&
        position(run->line, run->column) < position(token->end_line, token->end_column) &&
        position(token->line, token->column) < position(run->end_line, run->end_column))
      return true;
  }
  return false;
}

void pw_php_texts_free(pw_php_texts *texts) {
  pw_map_free(&texts->states);
  pw_names_free(&texts->endings);
  PW_RELEASE(texts->templates);
  pw_arena_free(&texts->arena);
}
