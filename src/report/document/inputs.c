#include "report/document/inputs.h"

#include "base/os/files.h"

static json_t *element(const pw_input *input, size_t index) {
  if (pw_input_is_float(input)) return pw_json_real(pw_input_real(input, index));
  if (input->sort == 64 && !input->is_signed) return pw_json_unsigned(input->values[index]);
  return json_integer(pw_input_integer(input, index));
}

/* Repeats share one object, which spares most of the memory for text and constant inputs. */
static json_t *elements(const pw_input *input) {
  struct {
    uint64_t bits;
    json_t *value;
  } recent[256] = {0};
  json_t *list = json_array();
  for (size_t i = 0; i < input->count; i++) {
    uint64_t bits = input->values[i];
    size_t slot = bits % PW_COUNT(recent);
    if (recent[slot].value && recent[slot].bits == bits) {
      json_array_append(list, recent[slot].value);
      continue;
    }
    recent[slot].bits = bits;
    recent[slot].value = element(input, i);
    json_array_append_new(list, recent[slot].value);
  }
  return list;
}

size_t pw_report_element_size(const pw_input *input) {
  if (input->sort == PW_SORT_FLOAT) return 4;
  return input->sort <= 8 ? 1 : input->sort <= 16 ? 2 : input->sort <= 32 ? 4 : 8;
}

static json_t *shape(const pw_input *input) {
  json_t *dimensions = json_array();
  for (unsigned i = 0; i < input->rank; i++)
    json_array_append_new(dimensions, json_integer(input->dimensions[i]));
  const char *kind = pw_input_is_float(input) ? "float" : input->is_signed ? "signed" : "unsigned";
  return json_pack("{ss si so sb}", "kind", kind, "bytes", (int)pw_report_element_size(input),
                   "dimensions", dimensions, "text", input->is_text);
}

void pw_report_inputs(json_t *document, const pw_inputs *inputs) {
  json_t *values = json_object(), *shapes = json_object();
  for (size_t k = 0; k < inputs->count; k++) {
    const pw_input *input = &inputs->items[k];
    if (!input->values) continue;
    json_object_set_new_nocheck(values, input->name,
                                input->rank ? elements(input) : element(input, 0));
    json_object_set_new_nocheck(shapes, input->name, shape(input));
  }
  json_object_set_new(document, "shapes", shapes);
  json_object_set_new(document, "inputs", values);
}

/* One number a line, or one row a line if there are rows. */
static void write_numbers(const pw_input *input, pw_text *content) {
  size_t row = input->rank > 1 ? input->dimensions[input->rank - 1] : 1;
  for (size_t i = 0; i < input->count; i++) {
    json_t *value = element(input, i);
    pw_json_write_number(value, content);
    json_decref(value);
    pw_text_add(content, (i + 1) % row ? " " : "\n");
  }
}

static void write_bytes(const pw_input *input, pw_text *content) {
  size_t size = pw_report_element_size(input);
  size_t skipped = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof(uint64_t) - size : 0;
  for (size_t i = 0; i < input->count; i++)
    pw_text_append(content, (const char *)&input->values[i] + skipped, size);
}

static bool write_file(const pw_input *input, const char *folder, const char *extension,
                       void (*write)(const pw_input *, pw_text *), pw_error *error) {
  pw_text path = {0}, content = {0};
  pw_text_format(&path, "%s/%s.%s", folder, input->name, extension);
  write(input, &content);
  bool written = pw_files_write(path.bytes, content.bytes, content.size, error);
  pw_text_free(&path);
  pw_text_free(&content);
  return written;
}

bool pw_report_input_files(const pw_inputs *inputs, const char *folder, pw_error *error) {
  for (size_t k = 0; k < inputs->count; k++)
    if (!write_file(&inputs->items[k], folder, "txt", write_numbers, error) ||
        !write_file(&inputs->items[k], folder, "bin", write_bytes, error))
      return false;
  return true;
}
