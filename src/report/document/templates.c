#include "report/document/templates.h"

#include "report/document/document.h"
#include "report/text/json.h"

static json_t *runs_of(const pw_page_template *template) {
  json_t *runs = json_array();
  for (const pw_page_literal *run = template->runs; run < template->runs + template->run_count;
       run++)
    json_array_append_new(
        runs,
        json_pack("{sI sI sI sI so sb sb sb}", "line", (json_int_t)run->line, "column",
                  (json_int_t)run->column, "end_line", (json_int_t)run->end_line, "end_column",
                  (json_int_t)run->end_column, "text", pw_json_bytes(run->bytes, run->size),
                  "reached", run->is_reached, "printed", run->is_printed, "certain", false));
  return runs;
}

void pw_report_templates(json_t *document, const pw_page_evidence *evidence) {
  json_t *templates = json_array();
  for (size_t i = 0; i < evidence->templates.count; i++) {
    const pw_page_template *template = &evidence->templates.items[i];
    json_array_append_new(templates,
                          json_pack("{so sb so}", "file", pw_json_text(template->name), "read",
                                    template->is_read, "runs", runs_of(template)));
  }
  pw_json_set(document, "templates", templates);
  pw_report_count_templates(document);
}

static size_t count_runs(const json_t *runs, const char *that_are) {
  size_t count = 0;
  for (size_t i = 0; i < json_array_size(runs); i++)
    count += json_is_true(json_object_get(json_array_get(runs, i), that_are));
  return count;
}

void pw_report_count_templates(json_t *document) {
  const json_t *templates = json_object_get(document, "templates");
  if (!templates) return;
  size_t candidates = 0, reached = 0, printed = 0;
  for (size_t i = 0; i < json_array_size(templates); i++) {
    json_t *template = json_array_get(templates, i), *runs = json_object_get(template, "runs");
    size_t own_reached = count_runs(runs, "reached"), own_printed = count_runs(runs, "printed");
    pw_document_set_coverage(template, json_array_size(runs), own_reached, own_printed);
    candidates += json_array_size(runs), reached += own_reached, printed += own_printed;
  }
  json_t *total = json_object();
  pw_document_set_coverage(total, candidates, reached, printed);
  pw_json_set(json_object_get(document, "coverage"), "templates", total);
}
