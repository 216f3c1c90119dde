#include "report/terminal/terminal.h"

#include "report/text/brief.h"
#include "report/text/quantities.h"
#include "report/text/unicode.h"

#include <stdarg.h>
#include <string.h>

enum { LABEL_WIDTH = 9, LONGEST_PHRASE = 4096 };

static void add_styled(pw_terminal *terminal, pw_terminal_style style, const char *string) {
  static const char *const codes[] = {[PW_TERMINAL_STRONG] = "1",
                                      [PW_TERMINAL_FAINT] = "2",
                                      [PW_TERMINAL_LABEL] = "36",
                                      [PW_TERMINAL_WARNING] = "1;33",
                                      [PW_TERMINAL_ERROR] = "1;31"};
  bool is_coloured = terminal->colour && codes[style] && *string;
  if (is_coloured) pw_text_format(&terminal->text, "\033[%sm", codes[style]);
  pw_unicode_printable(&terminal->text, string, "");
  if (is_coloured) pw_text_add(&terminal->text, "\033[0m");
}

void pw_terminal_put(pw_terminal *terminal, pw_terminal_style style, const char *format, ...) {
  char phrase[LONGEST_PHRASE];
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(phrase, sizeof phrase, format, arguments);
  va_end(arguments);
  add_styled(terminal, style, phrase);
  if (length >= LONGEST_PHRASE) pw_text_add(&terminal->text, "...");
}

void pw_terminal_end_line(pw_terminal *terminal) { pw_text_add(&terminal->text, "\n"); }

void pw_terminal_row(pw_terminal *terminal, const char *label) {
  const pw_text *text = &terminal->text;
  if (text->size && text->bytes[text->size - 1] != '\n') pw_terminal_end_line(terminal);
  add_styled(terminal, PW_TERMINAL_LABEL, label);
  pw_text_format(&terminal->text, "%*s ", PW_MAX(LABEL_WIDTH - 1 - (int)strlen(label), 0), "");
}

void pw_terminal_message(pw_terminal *terminal, pw_terminal_style style, const char *label,
                         const char *message) {
  pw_terminal_put(terminal, style, "%s:", label);
  pw_text_add(&terminal->text, " ");
  pw_unicode_printable(&terminal->text, message, "\n\t");
  if (!pw_text_ends_with(message, "\n")) pw_terminal_end_line(terminal);
}

const char *pw_terminal_count(pw_terminal *terminal, double number) {
  return pw_quantity_count(&terminal->phrases, number);
}

/* Rows of text are shown as strings, without the NULs that they end in. */
static void write_strings(const json_t *values, size_t length, pw_text *line) {
  enum { MOST_SHOWN = 4 };
  size_t count = json_array_size(values) / length;
  pw_text_add(line, "[");
  for (size_t i = 0; i < PW_MIN(count, (size_t)MOST_SHOWN); i++) {
    json_t *row = json_array();
    size_t size = length;
    while (size && !json_integer_value(json_array_get(values, i * length + size - 1))) size--;
    for (size_t k = 0; k < size; k++)
      json_array_append(row, json_array_get(values, i * length + k));
    if (i) pw_text_add(line, ", ");
    pw_report_brief(row, true, line);
    json_decref(row);
  }
  pw_text_add(line, count > MOST_SHOWN ? ", ...]" : "]");
}

void pw_terminal_inputs(pw_terminal *terminal, const char *label, json_t *inputs,
                        const json_t *shapes, const char *separator) {
  const char *name;
  json_t *values;
  bool is_first = true;
  json_object_foreach(inputs, name, values) {
    const json_t *shape = json_object_get(shapes, name);
    const json_t *dimensions = json_object_get(shape, "dimensions");
    pw_text line = {0};
    pw_text_format(&line, "%s%s", separator && !is_first ? separator : "", name);
    for (size_t i = 0; i < json_array_size(dimensions); i++)
      pw_text_format(&line, "[%.0f]", pw_json_number(json_array_get(dimensions, i)));
    pw_text_add(&line, " = ");
    bool is_text = json_is_true(json_object_get(shape, "text"));
    json_int_t length = json_integer_value(json_array_get(dimensions, 1));
    if (is_text && json_array_size(dimensions) == 2 && length > 0)
      write_strings(values, (size_t)length, &line);
    else
      pw_report_brief(values, is_text, &line);
    if (is_first || !separator) pw_terminal_row(terminal, is_first ? label : "");
    pw_terminal_put(terminal, PW_TERMINAL_PLAIN, "%s", line.bytes);
    pw_text_free(&line);
    is_first = false;
  }
}

void pw_terminal_free(pw_terminal *terminal) {
  pw_text_free(&terminal->text);
  pw_arena_free(&terminal->phrases);
}
