#include "lang/c/fuzz/fields.h"

static pw_field declared_field(const pw_c_lengths *lengths, const pw_inputs *inputs, size_t k) {
  const pw_input *input = &inputs->items[k];
  pw_field field = {.shape = *input, .least = (uint32_t)input->count, .step = 1};
  if (!lengths->choices[k] || !inputs->size) return field;
  field.tie = lengths->choices[k];
  field.step = (uint32_t)PW_MAX(input->count / inputs->size, 1);
  field.least = field.tie == 1 && lengths->is_never_empty ? field.step : 0;
  field.sets_size = field.tie == 1 && lengths->sets_size;
  return field;
}

static void add_stream(pw_fields *fields, const char *name, size_t size, bool is_argument) {
  if (fields->count == PW_MAX_INPUTS) return;
  pw_input shape = {.name = name, .sort = 8, .is_text = true, .rank = 1, .count = size};
  shape.dimensions[0] = (uint32_t)size;
  shape.terminated = shape.bounded = is_argument;
  shape.low = 1;
  shape.high = UINT8_MAX;
  fields->items[fields->count++] =
      (pw_field){.shape = shape, .step = 1, .is_optional = is_argument};
}

static void add_files(pw_fields *fields, const pw_c_files *files, uint64_t size) {
  pw_inputs shapes;
  if (!pw_call_describe(&files->inputs, size, &shapes, &(pw_error){0})) return;
  for (size_t k = 0; k < shapes.count && fields->count < PW_MAX_INPUTS; k++)
    fields->items[fields->count++] = (pw_field){.shape = shapes.items[k], .step = 1};
}

/* The stream that a plain file of a corpus fills. */
static const char *raw_stream(const pw_c_harness *harness) {
  if (harness->kind == PW_C_HARNESS_FUZZER) return "data";
  const pw_c_files *files = &harness->files;
  bool prefers_file = files->declared || (files->inputs.input_count && !harness->reads_stdin);
  return prefers_file ? files->inputs.arguments.items[0].name : "stdin";
}

void pw_c_list_fields(const pw_c_harness *harness, const pw_inputs *declared, pw_fields *fields) {
  static const char *const arguments[PW_C_MOST_ARGUMENTS] = {"arg1", "arg2"};
  for (size_t k = 0; k < declared->count; k++)
    fields->items[fields->count++] = declared_field(&harness->lengths, declared, k);
  fields->declared = fields->count;
  for (size_t i = 0; harness->takes_arguments && i < PW_COUNT(arguments); i++)
    add_stream(fields, arguments[i], declared->size, true);
  for (size_t i = 0; i < harness->variables.count; i++)
    if (harness->variables.items[i].input)
      add_stream(fields, harness->variables.items[i].input, declared->size, true);
  add_files(fields, &harness->files, declared->size);
  if (harness->kind == PW_C_HARNESS_FUZZER) add_stream(fields, "data", declared->size, false);
  if (harness->reads_stdin) add_stream(fields, "stdin", declared->size, false);
  size_t raw = pw_fields_find(fields, raw_stream(harness));
  fields->raw =
      raw < fields->count ? raw + 1 : fields->count == 1 && !harness->linked.makes_objects;
}

void pw_c_list_measured_fields(const pw_c_harness *harness, const pw_inputs *inputs,
                               pw_fields *fields) {
  for (size_t k = 0; k < inputs->count; k++)
    fields->items[fields->count++] = (pw_field){.shape = inputs->items[k], .step = 1};
  fields->declared = harness->call.input_count;
}
