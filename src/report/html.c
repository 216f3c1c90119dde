#include "report/html.h"

#include "report/document/document.h"
#include "report/picture.h"
#include "report/text/source.h"

#include <string.h>

enum { LARGEST_SOURCE = 4 << 20, ALL_SOURCES = 64 << 20 };

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>pathwise</title>\n";

static void add_files(pw_text *page, const char *suffix, const char *element) {
  for (const pw_embedded *file = pw_html_files; file->name; file++) {
    if (!pw_text_ends_with(file->name, suffix)) continue;
    pw_text_format(page, "<%s>\n", element);
    pw_text_append(page, file->bytes, file->size);
    pw_text_format(page, "</%s>\n", element);
  }
}

/* An element that the page parses only when it needs it. With no '<' in it, nothing can end it. */
static void add_data(pw_text *page, const char *name, size_t number, const json_t *value) {
  pw_text text = {0};
  pw_json_write(value, &text);
  pw_text_format(page, "<script type=\"application/json\" id=\"%s-%zu\">", name, number);
  for (const char *at = text.bytes; *at;) {
    size_t size = strcspn(at, "<");
    pw_text_append(page, at, size);
    if (at[size]) pw_text_add(page, "\\u003c");
    at += size + (at[size] != '\0');
  }
  pw_text_add(page, "</script>\n");
  pw_text_free(&text);
}

static void find_files(const json_t *value, pw_names *files) {
  const char *file = pw_json_string_at(value, "file"), *key;
  json_t *member;
  if (*file) pw_names_intern(files, file, strlen(file));
  json_object_foreach((json_t *)value, key, member) find_files(member, files);
  if (!json_is_object(json_array_get(value, 0))) return;
  for (size_t i = 0; i < json_array_size(value); i++) find_files(json_array_get(value, i), files);
}

/* Returns an index of the files by name. Columns count bytes, so `utf8` tells the viewer whether
 * the text that it has takes the same bytes as the file. */
static json_t *add_sources(pw_text *page, const json_t *document) {
  /* What matters most comes first, in case they do not all fit. */
  static const char *const keys[] = {"findings",  "unconfirmed", "possible", "profile", "others",
                                     "known",     "ignored",     "coverage", "match",   "literals",
                                     "templates", "variants",    "causes"};
  pw_names files = {0};
  for (size_t i = 0; i < PW_COUNT(keys); i++)
    find_files(json_object_get(document, keys[i]), &files);
  json_t *index = json_object();
  size_t room = ALL_SOURCES;
  for (uint32_t i = 0; i < files.count; i++) {
    const char *name = pw_names_text(&files, i, NULL);
    pw_text path = {0}, content = {0};
    pw_document_path(document, name, &path);
    if (pw_source_read(path.bytes, PW_MIN(room, LARGEST_SOURCE), &content)) {
      json_t *source = pw_json_bytes(pw_text_string(&content), content.size);
      add_data(page, "source", i, source);
      pw_json_set(index, name,
                  json_pack("{sI sb}", "number", (json_int_t)i, "utf8",
                            json_string_length(source) == content.size));
      room -= content.size;
      json_decref(source);
    }
    pw_text_free(&path);
    pw_text_free(&content);
  }
  pw_names_free(&files);
  return index;
}

/* Replaces a list of objects with a list of copies, and applies `change` to each copy. */
static void change_each(json_t *object, const char *key, void (*change)(json_t *item)) {
  const json_t *list = json_object_get(object, key);
  json_t *changed = json_array();
  for (size_t i = 0; i < json_array_size(list); i++) {
    json_t *item = json_copy(json_array_get(list, i));
    change(item);
    json_array_append_new(changed, item);
  }
  pw_json_set(object, key, changed);
}

static void picture_finding(json_t *finding) {
  const json_t *also = json_object_get(finding, "also"),
               *shapes = json_object_get(finding, "shapes");
  json_t *others = json_array();
  for (size_t i = 0; i < json_array_size(also); i++) {
    json_t *other = json_copy(json_array_get(also, i));
    const json_t *own = json_object_get(json_array_get(also, i), "shapes");
    pw_picture_inputs(other, own ? own : shapes);
    json_array_append_new(others, other);
  }
  pw_json_set(finding, "also", others);
  pw_picture_inputs(finding, shapes);
}

static void picture_answer(json_t *answer) {
  pw_picture_inputs(answer, json_object_get(answer, "shapes"));
}

/* The viewer takes a literal's text from the source file. */
static void drop_text(json_t *literal) { json_object_del(literal, "text"); }

static void drop_texts_of_runs(json_t *template) { change_each(template, "runs", drop_text); }

static void keep_name(json_t *model) {
  json_t *name = json_incref(json_object_get(model, "file"));
  json_t *target = json_incref(json_object_get(model, "target"));
  json_object_clear(model);
  pw_json_set(model, "file", name);
  if (target) pw_json_set(model, "target", target);
}

/* A copy of the document without the large members that the viewer ignores or loads separately. */
static json_t *overview(const json_t *document) {
  json_t *copy = json_copy((json_t *)document);
  json_object_del(copy, "learned");
  json_object_del(copy, "failing");
  picture_answer(copy);
  change_each(copy, "others", picture_answer);
  change_each(copy, "findings", picture_finding);
  change_each(copy, "unconfirmed", picture_finding);
  change_each(copy, "possible", picture_finding);
  change_each(copy, "known", picture_finding);
  change_each(copy, "ignored", picture_finding);
  change_each(copy, "literals", drop_text);
  change_each(copy, "templates", drop_texts_of_runs);
  change_each(copy, "variants", keep_name);
  return copy;
}

void pw_html_write(const json_t *document, pw_text *text) {
  pw_text_add(text, HEAD);
  add_files(text, ".css", "style");
  pw_text_add(text, "<body>\n<noscript>This report needs JavaScript.</noscript>\n");
  json_t *result = overview(document);
  pw_json_set(result, "sources", add_sources(text, document));
  add_data(text, "result", 0, result);
  json_decref(result);
  const json_t *variants = json_object_get(document, "variants");
  for (size_t i = 0; i < json_array_size(variants); i++)
    add_data(text, "model", i, json_array_get(variants, i));
  add_files(text, ".js", "script");
}
