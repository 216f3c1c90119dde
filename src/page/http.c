#include "page/http.h"

#include <ctype.h>
#include <string.h>

static void add_encoded(const char *string, pw_text *text) {
  for (; *string; string++)
    if (isalnum((unsigned char)*string) || strchr("-_.", *string))
      pw_text_append(text, string, 1);
    else
      pw_text_format(text, "%%%02X", (unsigned char)*string);
}

void pw_http_encode(const pw_http_request *request, pw_http_channel channel, const char *separator,
                    pw_text *text) {
  const char *before = "";
  for (size_t i = 0; i < request->parameter_count; i++) {
    if (request->parameters[i].channel != channel) continue;
    pw_text_add(text, before);
    add_encoded(request->parameters[i].name, text);
    pw_text_add(text, "=");
    add_encoded(request->parameters[i].value, text);
    before = separator;
  }
}

const char *pw_http_find(const pw_http_request *request, pw_http_channel channel,
                         const char *name) {
  for (size_t i = 0; i < request->parameter_count; i++)
    if (request->parameters[i].channel == channel && strcmp(request->parameters[i].name, name) == 0)
      return request->parameters[i].value;
  return NULL;
}
