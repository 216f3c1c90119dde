#include "report/document/timing.h"

#include "report/document/document.h"
#include "report/text/quantities.h"

/* Bytes name the runs unless they would not tell them apart. */
static json_t *describe(const pw_timing *timing) {
  pw_arena arena = {0};
  pw_text text = {0};
  const pw_timed_run *runs = timing->runs;
  bool uses_bytes =
      runs[0].bytes && (timing->count == 1 || runs[1].bytes > runs[0].bytes * 101 / 100);
  for (size_t i = 0; i < timing->count; i++)
    pw_text_format(&text, "%s%s%s: %s", i ? ", " : "", uses_bytes ? "" : "n = ",
                   uses_bytes ? pw_quantity_bytes(&arena, (double)runs[i].bytes)
                              : pw_quantity_count(&arena, (double)runs[i].size),
                   pw_quantity_seconds(&arena, runs[i].seconds));
  json_t *string = pw_json_text(text.bytes);
  pw_text_free(&text);
  pw_arena_free(&arena);
  return string;
}

json_t *pw_report_timing(const pw_timing *timing) {
  if (!timing->count) return json_null();
  json_t *runs = json_array();
  for (const pw_timed_run *run = timing->runs; run < timing->runs + timing->count; run++) {
    json_t *object = json_pack("{so so}", "size", pw_json_unsigned(run->size), "bytes",
                               run->bytes ? pw_json_unsigned(run->bytes) : json_null());
    pw_document_set_seconds(object, "seconds", run->seconds);
    json_array_append_new(runs, object);
  }
  return json_pack("{so so}", "text", describe(timing), "runs", runs);
}
