/* The interface between a web language's front end and the analysis behind `pathwise output`.
 *
 * It is to `output` what pw_target is to `worst` and `bugs`. The front end builds one model for
 * each entry point, says what it saw on the way, and serves requests on the real runtime. Strings
 * last until the application is closed. */
#ifndef PW_PAGE_APPLICATION_H
#define PW_PAGE_APPLICATION_H

#include "base/ledger.h"
#include "base/strings.h"
#include "page/evidence.h"
#include "page/http.h"
#include "page/language.h"
#include "page/sources.h"

typedef struct pw_application pw_application;

typedef struct pw_application_run_options {
  unsigned jobs;
  pw_budget budget;
  /* Called on a worker's thread, which has a deep stack, while the model lasts. Calls for different
   * entries overlap. The entry's `state` is already set. An entry with `targets` is visited again
   * for each, and every page of it is in one of those models. */
  void (*visit)(void *context, size_t entry, const pw_page_model *model, pw_budget *budget);
  /* Called now and then on the caller's thread. May be NULL. */
  void (*progress)(void *context, const char *activity);
  void *context;
  bool shows_stores; /* models have the request's data that they leave in the session */
} pw_application_run_options;

/* The real runtime, which runs the application's code in a scratch copy. */
typedef struct pw_application_server {
  const char *name; /* "php-cgi" */
  /* If not, the error says what to install. */
  bool (*is_installed)(pw_error *error);
  /* Makes the copy, and returns the `site` for the others. NULL on failure. */
  void *(*open)(const pw_application *application, const pw_budget *budget, pw_error *error);
  /* Fills in a zeroed response. False if the runtime could not be started. */
  bool (*serve)(void *site, const pw_http_request *request, const pw_budget *budget,
                pw_http_response *response, pw_error *error);
  /* Removes the copy. */
  void (*close)(void *site);
} pw_application_server;

struct pw_application {
  const pw_page_language *language;
  const pw_application_server *server;
  const char *path; /* as it was given */
  const char *root; /* the absolute folder */
  bool is_shard;    /* other runs have the other entry points */
  bool is_one_file; /* the path names a file, and nothing else is read */
  pw_page_sources sources;
  pw_ledger listing;         /* what was left out when its files were listed */
  pw_page_evidence evidence; /* before the run, it has only the names of the entries */

  /* What tells whether two shards were asked about the same application. */
  struct {
    const pw_strings *libraries; /* absolute folders */
    const char *prepended;       /* the file that runs before each entry point, or NULL */
    uint64_t entries_digest;     /* of the names of the entry points of all the shards */
  } identity;

  /* Models every entry point, and fills in the evidence. It may be called once. False on bad input;
   * running out of time is a result. */
  bool (*run)(pw_application *self, const pw_application_run_options *options, pw_error *error);
  /* After the run: a literal of one of the evidence's files. */
  pw_page_literal (*literal)(const pw_application *self, uint32_t file, uint32_t number);
  /* After the run: whether the entry point is only a part of other pages. */
  bool (*is_fragment)(const pw_application *self, size_t entry);
  /* The absolute paths of its sources, and then of all other files that were named or have been
   * read so far. The caller releases the list. */
  pw_strings (*inputs)(const pw_application *self);
  /* What follows the root in an absolute path, or all of it if it is elsewhere. */
  const char *(*relative)(const pw_application *self, const char *path);
  void (*close)(pw_application *self);
};

#endif
