#include "lang/c/load/suggest.h"

#include "lang/c/ir.h"

#include <string.h>

enum { MOST_LISTED = 8 };

void pw_c_list_functions(LLVMModuleRef module, pw_c_words *names) {
  PW_C_EACH_FUNCTION(function, module) {
    const char *name = pw_c_ir_name(function);
    if (!LLVMIsDeclaration(function) && strncmp(name, "__", 2) != 0) PW_PUSH(*names, name);
  }
}

static void list_all(const pw_c_compiler *compiler, const LLVMModuleRef *modules,
                     pw_c_words *names) {
  for (size_t i = 0; i < compiler->request->file_count; i++) {
    /* Unused static functions are missing from the modules that we have. */
    pw_error ignored;
    LLVMModuleRef full =
        pw_c_compile(compiler, compiler->request->files[i], "-femit-all-decls", &ignored);
    pw_c_list_functions(full ? full : modules[i], names);
  }
}

bool pw_c_report_unknown(const pw_c_compiler *compiler, const LLVMModuleRef *modules,
                         const char *name, pw_error *error) {
  const pw_target_request *request = compiler->request;
  pw_c_words names = {0};
  list_all(compiler, modules, &names);
  pw_text text = {0};
  const char *guess = pw_text_suggest(name, names.items, names.count);
  if (!request->call)
    pw_text_add(&text, "say which function to run, as in --call 'sort(int a[n], n)'");
  else if (request->file_count == 1)
    pw_text_format(&text, "%s: no function '%s' is defined here", request->files[0], name);
  else
    pw_text_format(&text, "no function '%s' is defined in these files", name);
  if (guess) pw_text_format(&text, "; did you mean '%s'?", guess);
  for (size_t i = 0; !guess && i < names.count && i <= MOST_LISTED; i++)
    pw_text_format(&text, "%s%s",
                   i ? ", " : "; the functions are: ", i < MOST_LISTED ? names.items[i] : "...");
  pw_error_set(error, "%s", text.bytes);
  pw_text_free(&text);
  PW_RELEASE(names);
  return false;
}
