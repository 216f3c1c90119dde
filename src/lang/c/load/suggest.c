#include "lang/c/load/suggest.h"

#include "lang/c/ir/ir.h"

#include <string.h>

enum { MOST_LISTED = 8 };

void pw_c_list_functions(LLVMModuleRef module, pw_c_words *names) {
  PW_C_EACH_FUNCTION(function, module) {
    const char *name = pw_c_ir_name(function);
    if (!LLVMIsDeclaration(function) && strncmp(name, "__", 2) != 0) PW_PUSH(*names, name);
  }
}

/* Unused static functions are missing from the bitcode that we have. A whole project is too much to
 * compile again for them. */
static void list_all(const pw_c_compiler *compiler, const pw_c_units *units, LLVMContextRef context,
                     pw_c_words *names) {
  pw_c_units full = {0};
  for (size_t i = 0; i < compiler->request->file_count; i++)
    pw_c_units_add_copy(&full, &units->items[i]);
  pw_c_compile_all(compiler, &full, "-femit-all-decls");
  for (size_t i = 0; i < units->count; i++) {
    pw_error ignored;
    bool is_full = i < full.count && !full.items[i].failure;
    LLVMModuleRef module =
        pw_c_parse(is_full ? &full.items[i] : &units->items[i], context, &ignored);
    if (module) pw_c_list_functions(module, names);
  }
  pw_c_units_free(&full);
}

static void mention_failure(const pw_c_units *units, pw_text *text) {
  for (size_t i = 0; i < units->count; i++) {
    if (!units->items[i].failure) continue;
    pw_text_format(text, " (not every file compiled: %s)", units->items[i].failure->message);
    return;
  }
}

bool pw_c_report_unknown(const pw_c_compiler *compiler, const pw_c_units *units,
                         LLVMContextRef context, const char *name, pw_error *error) {
  const pw_target_request *request = compiler->request;
  pw_c_words names = {0};
  list_all(compiler, units, context, &names);
  pw_text text = {0};
  const char *guess = pw_text_suggest(name, names.items, names.count);
  if (!request->call)
    pw_text_add(&text, "say which function to run, as in --call 'sort(int a[n], n)'");
  else if (units->count == 1)
    pw_text_format(&text, "%s: no function '%s' is defined here", units->items[0].path, name);
  else
    pw_text_format(&text, "no function '%s' is defined in these files", name);
  if (guess) pw_text_format(&text, "; did you mean '%s'?", guess);
  for (size_t i = 0; !guess && i < names.count && i <= MOST_LISTED; i++)
    pw_text_format(&text, "%s%s",
                   i ? ", " : "; the functions are: ", i < MOST_LISTED ? names.items[i] : "...");
  mention_failure(units, &text);
  pw_error_set(error, "%s", text.bytes);
  pw_text_free(&text);
  PW_RELEASE(names);
  return false;
}
