/* A request for a page, and what a real server answers. */
#ifndef PW_PAGE_HTTP_H
#define PW_PAGE_HTTP_H

#include "base/text.h"

#include <stdbool.h>

typedef enum pw_http_channel {
  PW_HTTP_QUERY,
  PW_HTTP_FORM,
  PW_HTTP_COOKIE,
  PW_HTTP_SERVER /* a CGI variable, such as HTTP_REFERER or PATH_INFO */
} pw_http_channel;

typedef struct pw_http_parameter {
  pw_http_channel channel;
  const char *name, *value;
} pw_http_parameter;

/* It borrows all that it points to. */
typedef struct pw_http_request {
  const char *entry; /* the page, relative to the application's root */
  const pw_http_parameter *parameters;
  size_t parameter_count;
} pw_http_request;

typedef struct pw_http_response {
  pw_text body; /* the receiver frees it */
  bool is_html;
  const char *failure; /* why the server did not finish, as a static text; or NULL */
} pw_http_response;

/* Appends one channel's parameters in URL encoding, with `separator` between them. */
void pw_http_encode(const pw_http_request *request, pw_http_channel channel, const char *separator,
                    pw_text *text);
/* The value of a parameter, or NULL. */
const char *pw_http_find(const pw_http_request *request, pw_http_channel channel, const char *name);

#endif
